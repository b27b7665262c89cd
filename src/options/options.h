/* The command line, parsed. */
#pragma once

#include "base/numbers.h"
#include "base/string_map.h"
#include "base/vector.h"
#include "options/debug_options.h"
#include "options/gold_rules.h"
#include "options/incremental_options.h"
#include "options/placement_options.h"
#include "options/report_options.h"
#include "targets/processor_options.h"

#include <string.h>

/* The options that hold from their place on the command line onwards. */
struct input_state {
    bool as_needed;
    bool whole_archive;
    bool static_only;
    bool refuses_libraries; /* Even a shared library that is named by its path is refused. */
    bool binary;
    bool follows_dependencies;
};

enum argument_kind {
    ARGUMENT_FILE,
    ARGUMENT_LIBRARY,
    ARGUMENT_SCRIPT,
    ARGUMENT_DEFSYM,
    ARGUMENT_JUST_SYMBOLS,
    ARGUMENT_GROUP_START,
    ARGUMENT_GROUP_END,
    ARGUMENT_LIB_START,
    ARGUMENT_LIB_END,
};

/* An argument whose place among the input files matters. */
struct input_argument {
    enum argument_kind kind;
    const char *text;
    struct input_state state;
    bool is_pending;             /* It names a file that is not to be opened until the ready list says so. */
    unsigned directories_before; /* How many -L options precede it. */
};

struct plugin_option {
    const char *path;
    string_vector arguments;
};

/* --remap-inputs */
struct remapping {
    const char *glob;
    const char *path;
};

struct section_start {
    bool names_segment; /* -Ttext, -Tdata and -Tbss, which SEGMENT_START can ask for. */
    const char *name;
    uint64_t address;
};

/* Each enumeration is in the order of its option's list of choices, where it has one. */
enum choice {
    CHOICE_DEFAULT,
    CHOICE_YES,
    CHOICE_NO,
};

enum output_kind {
    OUTPUT_EXECUTABLE,
    OUTPUT_PIE,
    OUTPUT_SHARED,
    OUTPUT_RELOCATABLE,
};

enum hash_style {
    HASH_BOTH,
    HASH_SYSV,
    HASH_GNU,
};

enum symbolic_binding {
    SYMBOLIC_NONE,
    SYMBOLIC_ALL,
    SYMBOLIC_FUNCTIONS,
    SYMBOLIC_NON_WEAK,
    SYMBOLIC_NON_WEAK_FUNCTIONS,
};

enum build_id_style {
    BUILD_ID_NONE,
    BUILD_ID_FAST,
    BUILD_ID_MD5,
    BUILD_ID_SHA1,
    BUILD_ID_UUID,
    BUILD_ID_GIVEN,
};

enum compression {
    COMPRESSION_NONE,
    COMPRESSION_ZLIB,
    COMPRESSION_ZLIB_GNU,
    COMPRESSION_ZSTD,
};

struct compression_rule {
    const char *glob; /* Of output sections. */
    enum compression format;
    uint64_t level; /* Zero for the default. */
};

/* -z dead-reloc-in-nonalloc */
struct tombstone_rule {
    const char *glob; /* Of input sections. */
    uint64_t value;
};

enum strip_level {
    STRIP_NOTHING,
    STRIP_DEBUG,
    STRIP_ALL,
};

enum discard_level {
    DISCARD_MERGED_LABELS,
    DISCARD_NOTHING,
    DISCARD_LABELS,
    DISCARD_LOCALS,
};

enum common_order {
    COMMON_UNSORTED,
    COMMON_ASCENDING,
    COMMON_DESCENDING,
};

enum section_sorting {
    SECTIONS_UNSORTED,
    SECTIONS_BY_NAME,
    SECTIONS_BY_ALIGNMENT,
};

enum icf_mode {
    ICF_NONE,
    ICF_SAFE,
    ICF_ALL,
};

enum paging {
    PAGING_NORMAL,
    PAGING_NMAGIC,
    PAGING_OMAGIC,
};

/* The values are those of Android's note. */
enum tag_checks {
    TAG_CHECKS_NONE,
    TAG_CHECKS_ASYNCHRONOUS,
    TAG_CHECKS_SYNCHRONOUS,
};

struct memory_tagging_options {
    enum tag_checks mode;
    bool heap;
    bool stack;
};

struct options {
    /* Inputs */
    VECTOR(struct input_argument) arguments;
    struct input_state input_state;
    VECTOR(struct input_state) saved_states;
    bool starts_static;      /* -static came before any input. */
    bool inputs_are_pending; /* While between --start-pending and --end-pending. */
    const char *ready_list;
    string_vector library_directories;
    string_vector default_directories;
    string_vector dependency_directories;
    VECTOR(struct plugin_option) plugins;
    string_vector llvm_arguments; /* For LLVM's plugin, wherever it stands on the command line. */
    VECTOR(struct remapping) remappings;
    bool ignores_dependent_libraries;
    bool ignores_fat_bitcode;
    const char *plugin_record; /* --replay-plugins */
    const char *sysroot;
    const char *emulation;
    bool only_given_directories;
    bool warn_search_mismatch;
    enum choice big_endian;
    const char *default_script;
    bool trace_files;
    bool trace_search;
    bool prints_script;

    /* Symbols */
    const char *entry;
    const char *init;
    const char *fini;
    string_vector undefined;
    string_vector undefined_globs;
    string_vector required;
    struct string_map excused; /* The names that may stay undefined. */
    string_vector wrapped;
    string_vector traced_symbols;
    bool allow_multiple_definitions;
    bool warn_common;
    bool define_common;
    bool warn_backward_references;
    string_vector excused_backward_references; /* Globs of archives or members. */
    enum choice members_replace_common;
    bool warn_unresolved;
    bool weaken_unresolved;
    bool trap_unresolved;
    bool ignores_undefined; /* Set by --unresolved-symbols. A later -z defs does not undo it. */
    uint64_t split_stack_margin;
    bool gnu_unique;
    enum choice report_undefined;
    enum choice report_library_undefined;
    enum choice dynamic_undefined_weak;
    unsigned start_stop_visibility;

    /* Exports */
    string_vector version_scripts;
    string_vector dynamic_lists;
    string_vector exported_patterns;
    string_vector exported_pattern_lists;
    string_vector only_exported_lists;
    string_vector unexported_lists;
    string_vector excluded_libraries;
    enum symbolic_binding symbolic;
    bool default_version;
    bool export_dynamic;
    bool dynamic_list_data;
    bool dynamic_list_new;
    bool dynamic_list_typeinfo;
    bool allow_undefined_version;

    /* Output */
    const char *output;
    enum output_kind kind;
    enum build_id_style build_id;
    const char *given_build_id; /* An even number of hexadecimal digits. */
    const char *package_metadata;
    const char *retained_symbols;
    enum compression compression;
    uint64_t compression_level; /* Zero for the default. */
    VECTOR(struct compression_rule) compression_rules;
    VECTOR(struct tombstone_rule) tombstones;
    const char *debug_file; /* Empty for the default name; NULL for no such file. */
    enum strip_level strip;
    enum discard_level discard;
    bool emit_relocations;
    bool section_headers;
    bool force_group_allocation;
    bool eh_frame_header;
    bool relax;
    bool ignores_global_pointer;
    bool shortens_branch_chains;
    bool drops_idle_jumps;
    bool removes_landing_pads;
    bool plt_unwind_information;
    bool discard_sframe;
    uint64_t optimization;
    string_vector processor_keywords;
    enum feature_report feature_report;

    /* Dynamic linking */
    const char *soname;
    const char *dynamic_linker;
    bool no_dynamic_linker;
    string_vector run_paths;
    const char *loader_library_path; /* LD_LIBRARY_PATH, or NULL. */
    string_vector auditors;
    string_vector dependency_auditors;
    string_vector filters;
    string_vector auxiliary_filters;
    enum hash_style hash_style;
    bool unique_library;
    bool new_dynamic_tags;
    bool bind_now;
    bool copy_relocations;
    bool allow_text_relocations;
    enum choice warn_text_relocations;
    enum choice indirect_extern_access;
    bool pack_relative_relocations;
    bool android_relr_tags;
    bool packs_for_android;
    bool read_only_dynamic;
    bool warn_ifunc_text_relocations;
    struct memory_tagging_options memory_tagging;
    bool omit_gnu2_tls_version; /* Never require GLIBC_ABI_GNU2_TLS. */
    bool omit_gnu_tls_version;  /* Never require GLIBC_ABI_GNU_TLS. */
    uint32_t loader_flags;      /* DF_1_ bits. */
    uint64_t spare_dynamic_tags;

    /* Layout */
    bool gc_sections;
    bool print_gc_sections;
    const char *gc_report_file; /* NULL to list the sections among the messages. */
    bool gc_keep_exported;
    bool start_stop_gc;
    bool zeros_to_bss;
    enum icf_mode icf;
    bool print_folded_sections;
    string_vector kept_unique;
    bool leaves_sections_unmerged; /* Ignore SHF_MERGE. Only an incremental update sets this. */
    bool relro;
    struct processor_options processor;
    unsigned errata; /* enum erratum_flag */
    enum choice separate_code;
    bool ctors_in_init_array;
    bool reorder_text;
    enum choice executable_stack;
    enum choice warn_executable_stack;
    bool refuse_executable_stack;
    enum choice warn_writable_code;
    bool refuse_writable_code;
    uint64_t stack_size;
    uint64_t max_page_size; /* Zero for the target's. */
    uint64_t common_page_size;
    struct optional_number image_base;
    VECTOR(struct section_start) section_starts;
    enum common_order common_order;
    enum section_sorting section_sorting;
    enum paging paging;

    struct placement_options placement;
    struct debug_options debug;
    struct report_options reports;
    struct incremental_options incremental;

    /* The run itself */
    VECTOR(struct given_option) given;
    uint32_t gold_rules; /* The set of enum gold_rule that is in force. */
    string_vector unknown_keywords;
    bool threads;
    uint64_t thread_count; /* Zero for one per processor. */
    bool demangle;
    bool fatal_warnings;
    bool hide_warnings;
    enum choice colour;
    uint64_t error_limit;
    bool output_despite_errors;
    const char *error_script;
    const char *directory;
    bool statistics;
    const char *time_trace;
    const char *reproducer; /* The archive that --reproduce writes. Empty for the default name. */
    bool cleans_up_itself;  /* No process may outlive the linker. */
    bool printed_version;
    bool deferred;
    const char *deferred_stub; /* For --link-deferred. */
};

static inline bool is_position_independent(const struct options *options)
{
    return options->kind == OUTPUT_PIE || options->kind == OUTPUT_SHARED;
}

static inline bool is_executable(const struct options *options)
{
    return options->kind == OUTPUT_EXECUTABLE || options->kind == OUTPUT_PIE;
}

static inline bool follows_gold(const struct options *options, enum gold_rule rule)
{
    return options->gold_rules & rule;
}

static inline bool is_reported(enum choice warning, bool by_default)
{
    return warning == CHOICE_DEFAULT ? by_default : warning == CHOICE_YES;
}

static inline bool may_stay_undefined(const struct options *options, const char *name)
{
    return options->excused.count && string_map_find(&options->excused, name, strcspn(name, "@"));
}

static inline bool has_input_files(const struct options *options)
{
    FOR_EACH(argument, &options->arguments) {
        if (argument->kind == ARGUMENT_FILE || argument->kind == ARGUMENT_LIBRARY
            || argument->kind == ARGUMENT_SCRIPT)
            return true;
    }
    return false;
}
