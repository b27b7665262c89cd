/* The options that decide which sections are kept, and where they go. */
#include "base/clock.h"
#include "base/text.h"
#include "options/parse.h"
#include "options/table.h"
#include "targets/adjustments.h"

static const char *add_section_start(struct options *options, struct section_start start, const char *address)
{
    const char *problem = parse_number(address, 16, &start.address);
    PUSH(&options->section_starts, start);
    return problem;
}

static const char *start_section(struct options *options, const char *argument)
{
    const char *equals = strrchr(argument, '=');
    if (!equals || equals == argument)
        return "it needs SECTION=ADDRESS";
    return add_section_start(
        options, (struct section_start){ .name = copy_text(argument, equals - argument) }, equals + 1);
}

static const char *start_text(struct options *options, const char *address)
{
    return add_section_start(options, (struct section_start){ .name = ".text", .names_segment = true },
                             address);
}

static const char *start_data(struct options *options, const char *address)
{
    return add_section_start(options, (struct section_start){ .name = ".data", .names_segment = true },
                             address);
}

static const char *start_bss(struct options *options, const char *address)
{
    return add_section_start(options, (struct section_start){ .name = ".bss", .names_segment = true },
                             address);
}

static const char *sort_common(struct options *options, const char *order)
{
    int choice = find_choice("ascending|descending", order ? order : "descending");
    options->common_order = choice == 0 ? COMMON_ASCENDING : COMMON_DESCENDING;
    return choice < 0 ? "the order must be ascending or descending" : NULL;
}

static const char *set_paging(struct options *options, enum paging paging)
{
    options->paging = paging;
    options->input_state.static_only |= paging != PAGING_NORMAL;
    return NULL;
}

static const char *use_nmagic(struct options *options, const char *unused)
{
    (void)unused;
    return set_paging(options, PAGING_NMAGIC);
}

static const char *use_omagic(struct options *options, const char *unused)
{
    (void)unused;
    return set_paging(options, PAGING_OMAGIC);
}

static const char *keep_unique(struct options *options, const char *pattern)
{
    if (pattern)
        PUSH(&options->placement.unique_sections, pattern);
    else
        options->placement.unique_orphans = true;
    return NULL;
}

static const char *use_rosegment(struct options *options, const char *gap)
{
    uint64_t unused;
    options->separate_code = CHOICE_YES;
    return parse_number(gap, 0, &unused);
}

static const char *set_format(struct options *options, const char *format)
{
    options->placement.format = format;
    options->placement.raw_image = text_equals(format, "binary");
    return NULL;
}

/* GNU ld's argument chooses between a patch and turning the ADRP into an ADR. A patch always works. */
static const char *fix_843419(struct options *options, const char *method)
{
    options->errata |= ERRATUM_CORTEX_A53_843419;
    bool is_known =
        !method || text_equals(method, "full") || text_equals(method, "adr") || text_equals(method, "adrp");
    return is_known ? NULL : "it takes full, adr or adrp";
}

static const char *leave_843419(struct options *options, const char *argument)
{
    (void)argument;
    options->errata &= ~ERRATUM_CORTEX_A53_843419;
    return NULL;
}

static const char *leave_835769(struct options *options, const char *argument)
{
    (void)argument;
    options->errata &= ~ERRATUM_CORTEX_A53_835769;
    return NULL;
}

static const char *list_dropped_sections(struct options *options, const char *file)
{
    options->print_gc_sections = true;
    options->gc_report_file = file;
    return NULL;
}

/* lld's argument is GLOB=SEED, and mold's is only the seed. */
static const char *shuffle_sections(struct options *options, const char *argument)
{
    const char *equals = argument ? strrchr(argument, '=') : NULL;
    const char *seed = equals ? equals + 1 : argument;
    struct shuffle shuffle = { .glob = equals ? copy_text(argument, equals - argument) : "*",
                               .only_reverses = seed && text_equals(seed, "-1") };
    const char *problem = seed && !shuffle.only_reverses ? parse_number(seed, 0, &shuffle.seed) : NULL;
    if (!seed || (equals && shuffle.seed == 0))
        shuffle.seed = read_clock(CLOCK_REALTIME);
    PUSH(&options->placement.shuffles, shuffle);
    return problem;
}

static const char *reverse_sections(struct options *options, const char *unused)
{
    (void)unused;
    return shuffle_sections(options, "-1");
}

static const char *sort_by_calls(struct options *options, const char *method)
{
    int choice = find_choice("none|hfsort|cdsort", method ? method : "hfsort");
    options->placement.sorts_by_calls = choice > 0;
    return choice < 0 ? "it takes none, hfsort or cdsort" : NULL;
}

static const char *set_call_graph(struct options *options, const char *path)
{
    options->placement.call_graph = path;
    return sort_by_calls(options, NULL);
}

static const char *pad_at_random(struct options *options, const char *seed)
{
    options->placement.padding_seed.given = true;
    return parse_number(seed, 0, &options->placement.padding_seed.value);
}

static const struct option_row rows[] = {
    SWITCH("gc-sections", gc_sections, "Drop the sections that nothing uses", UPDATABLE),
    HANDLER("print-gc-sections", "[FILE]", list_dropped_sections,
            "List the sections that --gc-sections drops, in FILE if one is given",
            FULL_LINK_IF(print_gc_sections)),
    FLAG("no-print-gc-sections", print_gc_sections, false, "Do not list them (default)", UPDATABLE),
    FLAG("gc-keep-exported", gc_keep_exported, true,
         "Keep every section that defines a visible global symbol", UPDATABLE),
    ADDRESS("Ttext-segment image-base", image_base, "The address of the first segment", UPDATABLE),
    ADDRESS("Trodata-segment", placement.rodata_segment, "The address of the read-only data after the code",
            FULL_LINK),
    ADDRESS("Tldata-segment", placement.large_data_segment, "The address of the large data", FULL_LINK),
    HANDLER("section-start", "SECTION=ADDRESS", start_section, "The address of an output section", FULL_LINK),
    HANDLER("Ttext", "ADDRESS", start_text, "The address of .text", FULL_LINK),
    HANDLER("Tdata", "ADDRESS", start_data, "The address of .data", FULL_LINK),
    HANDLER("Tbss", "ADDRESS", start_bss, "The address of .bss", FULL_LINK),
    PREFERENCE("rosegment", separate_code, "The same as -z separate-code", UPDATABLE),
    HANDLER("rosegment-gap", "OFFSET", use_rosegment,
            "Act as --rosegment; OFFSET is unused, as in gold except for Native Client", UPDATABLE),
    SWITCH("ctors-in-init-array", ctors_in_init_array,
           "Put .ctors and .dtors into .init_array and .fini_array (default)", UPDATABLE),
    SWITCH("text-reorder", reorder_text, "Group unlikely, exit, startup and hot code (default)", UPDATABLE),
    HANDLER("sort-common", "[ascending|descending]", sort_common, "Sort common symbols by alignment",
            UPDATABLE),
    CHOICE("sort-section", "none|name|alignment", section_sorting, "Sort the inputs of each output section",
           FULL_LINK_IF(section_sorting)),
    TEXT("symbol-ordering-file", "FILE", placement.symbol_order,
         "Put the sections of the listed symbols first, in that order", FULL_LINK),
    FLAG("warn-symbol-ordering", placement.allow_unknown_in_order, false,
         "Warn of symbols in the ordering file that are not found (default)", UPDATABLE),
    FLAG("no-warn-symbol-ordering", placement.allow_unknown_in_order, true,
         "Do not warn of symbols in the ordering file that are not found", UPDATABLE),
    TEXT("section-ordering-file", "FILE", placement.section_order,
         "Put the sections that match the listed globs last, in that order", FULL_LINK),
    HANDLER(
        "call-graph-profile-sort", "[none|hfsort|cdsort]", sort_by_calls,
        "Put hot functions first, each after its main caller, by the profile in clang's objects; gild uses "
        "hfsort's method for cdsort too",
        FULL_LINK_IF(placement.sorts_by_calls)),
    FLAG("no-call-graph-profile-sort", placement.sorts_by_calls, false, "Do not sort by calls (default)",
         UPDATABLE),
    HANDLER("call-graph-ordering-file", "FILE", set_call_graph,
            "Sort in that way, but by the lines CALLER CALLEE COUNT of FILE", FULL_LINK),
    CHOICE("bp-startup-sort", "none|function", placement.startup_sorting,
           "Put the functions of start-up first and together, by the traces in --irpgo-profile",
           FULL_LINK_IF(placement.startup_sorting)),
    TEXT("irpgo-profile", "FILE", placement.temporal_profile,
         "The profile for that, from llvm-profdata merge", FULL_LINK),
    CHOICE("bp-compression-sort", "none|function|data|both", placement.compression_sorting,
           "Put similar sections together, so that the output compresses better",
           FULL_LINK_IF(placement.compression_sorting)),
    SWITCH("bp-compression-sort-startup-functions", placement.compresses_startup,
           "Let similarity count for the functions of start-up too", UPDATABLE),
    FLAG("verbose-bp-section-orderer", placement.describes_balance, true,
         "Print how many sections those options have ordered", UPDATABLE),
    HANDLER("randomize-section-padding", "SEED", pad_at_random,
            "Put padding before some sections of code and data, to see how a benchmark depends on addresses",
            FULL_LINK),
    SWITCH("zero-to-bss", zeros_to_bss, "Store no bytes for writable sections that hold only zeros",
           FULL_LINK_IF(zeros_to_bss)),
    HANDLER("shuffle-sections", "[[GLOB=]SEED]", shuffle_sections,
            "Shuffle the input sections that match, apart from constructor lists and .init; the seed -1 "
            "reverses them, and no seed or GLOB=0 gives a new order each time",
            FULL_LINK),
    HANDLER("reverse-sections", NULL, reverse_sections, "The same as --shuffle-sections=-1", FULL_LINK),
    HANDLER("unique", "[PATTERN]", keep_unique,
            "Give each orphan section, or each section that matches, its own output section", FULL_LINK),
    CHOICE("orphan-handling", "place|warn|error|discard", placement.orphan_handling,
           "Choose what happens to orphan sections, which the layout does not mention",
           FULL_LINK_IF(placement.orphan_handling)),
    HANDLER("n nmagic", NULL, use_nmagic, "Do not align segments to pages; implies -Bstatic",
            FULL_LINK_IF(paging)),
    HANDLER("N omagic", NULL, use_omagic,
            "Like -n, but make the code writable and put the data right after it", FULL_LINK_IF(paging)),
    MODE("no-omagic no-nmagic", paging, PAGING_NORMAL, "Align segments to pages (default)", UPDATABLE),
    HANDLER("oformat", "FORMAT", set_format,
            "Write binary (a memory image) or elf; the name of the target's ELF format also works",
            FULL_LINK_IF(placement.raw_image)),
    FLAG("check-sections", placement.allow_overlaps, false, "Refuse sections that overlap (default)",
         UPDATABLE),
    FLAG("no-check-sections", placement.allow_overlaps, true, "Allow sections to overlap", UPDATABLE),
    FLAG("enable-non-contiguous-regions", placement.spills_sections, true,
         "Put a section that does not fit its memory region into the next output section that matches it",
         FULL_LINK),
    FLAG("print-memory-usage", placement.print_memory_usage, true, "Print how full each memory region is",
         FULL_LINK),
    SWITCH("execute-only", placement.execute_only, "Make the segments of code unreadable",
           FULL_LINK_IF(placement.execute_only)),
    SWITCH("xosegment", placement.protects_pure_code,
           "Give each output section whose code is all marked as execute-only an unreadable segment",
           FULL_LINK_IF(placement.protects_pure_code)),
    NUMBER("spare-program-headers", "COUNT", placement.spare_segments,
           "Add up to 1000 empty program headers, for other tools to fill", FULL_LINK),
    MODE("warn-rwx-segments", warn_writable_code, CHOICE_YES,
         "Warn of a segment that is both writable and executable", UPDATABLE),
    MODE("no-warn-rwx-segments", warn_writable_code, CHOICE_NO,
         "Allow writable and executable segments, even with --error-rwx-segments", UPDATABLE),
    SWITCH("error-rwx-segments", refuse_writable_code,
           "Refuse writable and executable segments; SPARC's PLT needs one, so there this also takes "
           "--warn-rwx-segments",
           UPDATABLE),
    SWITCH("ld-generated-unwind-info", plt_unwind_information, "Add unwind records for the x86 PLT (default)",
           UPDATABLE),
    MODE("warn-execstack warn-execstack-objects", warn_executable_stack, CHOICE_YES,
         "Warn if an object makes the stack executable", UPDATABLE),
    MODE("no-warn-execstack", warn_executable_stack, CHOICE_NO,
         "Let an object make the stack executable, even with --error-execstack", UPDATABLE),
    SWITCH("error-execstack", refuse_executable_stack,
           "Refuse an object that makes the stack executable, unless -z execstack or -z noexecstack is given",
           UPDATABLE),
    HANDLER("fix-cortex-a53-843419", "[METHOD]", fix_843419,
            "On AArch64, avoid the Cortex-A53's erratum 843419 by moving affected loads and stores, whether "
            "METHOD is full, adr or adrp",
            UPDATABLE),
    HANDLER("no-fix-cortex-a53-843419", NULL, leave_843419, "Do not avoid erratum 843419 (default)",
            UPDATABLE),
    BITS("fix-cortex-a53-835769", errata, ERRATUM_CORTEX_A53_835769,
         "On AArch64, avoid the Cortex-A53's erratum 835769 by moving affected multiplications", UPDATABLE),
    HANDLER("no-fix-cortex-a53-835769", NULL, leave_835769, "Do not avoid erratum 835769 (default)",
            UPDATABLE),
    END_OF_ROWS,
};

static const struct option_row keywords[] = {
    SWITCH("relro", relro,
           "Have the loader make constant data read-only after relocating it (RELRO; default)", UPDATABLE),
    PREFERENCE(
        "separate-code", separate_code,
        "Keep code on separate pages from data and headers (default, except for armelf without a script)",
        UPDATABLE),
    FLAG("separate-loadable-segments", placement.separate_segments, true,
         "Start each loadable segment on a page boundary, unless a script or an option gives its address",
         FULL_LINK),
    SWITCH("start-stop-gc", start_stop_gc,
           "Let --gc-sections drop a section even if its __start_ or __stop_ symbol is used", UPDATABLE),
    SWITCH("keep-text-section-prefix", placement.keep_text_prefixes,
           "Keep .text.hot, .text.startup, .text.exit and .text.unlikely as output sections", UPDATABLE),
    SWITCH("text-unlikely-segment", placement.unlikely_text_segment,
           "Give unlikely code a segment of its own", FULL_LINK_IF(placement.unlikely_text_segment)),
    MODE("execstack", executable_stack, CHOICE_YES, "Make the stack executable", UPDATABLE),
    MODE("noexecstack", executable_stack, CHOICE_NO,
         "Do not make the stack executable, even if an object asks for it", UPDATABLE),
    MODE("execstack-if-needed", executable_stack, CHOICE_DEFAULT,
         "Make the stack executable only if an object asks for it (default)", UPDATABLE),
    FLAG("nognustack", placement.omits_stack_segment, true,
         "Omit PT_GNU_STACK; Linux may then make the stack executable", FULL_LINK),
    CHOICE("execute-only-report", "none|warning|error", placement.pure_code_report,
           "Report code that is not marked as execute-only", FULL_LINK_IF(placement.pure_code_report)),
    NUMBER("stack-size", "SIZE", stack_size, "Record a stack size in PT_GNU_STACK", UPDATABLE),
    NUMBER("max-page-size", "SIZE", max_page_size, "The largest page size that the output must work with",
           UPDATABLE),
    NUMBER("common-page-size", "SIZE", common_page_size, "The usual page size", UPDATABLE),
    END_OF_ROWS,
};

const struct option_topic layout_options = { "Layout", rows, keywords };
