/* Lists and writes the entries of .dynamic. */
#include "synthetic/dynamic.h"

#include "layout/outputs.h"
#include "symbols/exports.h"
#include "symbols/indirect_libraries.h"

struct dynamic_entry {
    uint64_t tag;
    uint64_t value;
};

/* The list is built several times: to add its strings to .dynstr, to find its size, and to write it with
 * final addresses. */
struct entry_list {
    const struct dynamic_section *dynamic;
    const struct layout *layout;
    VECTOR(struct dynamic_entry) entries;
};

static void add(struct entry_list *list, uint64_t tag, uint64_t value)
{
    PUSH(&list->entries, (struct dynamic_entry){ tag, value });
}

static void add_string(struct entry_list *list, uint64_t tag, const char *text)
{
    add(list, tag, dynamic_string(list->dynamic->symbols, text));
}

/* Adds an entry with the address of a synthetic section, unless that is empty. Returns whether it did. */
static bool add_synthetic(struct entry_list *list, uint64_t tag, enum synthetic_section which)
{
    bool exists = synthetic_size(list->layout, which) > 0;
    if (exists)
        add(list, tag, list->layout->section_addresses ? synthetic_address(list->layout, which) : 0);
    return exists;
}

static const char *join_paths(const string_vector *paths)
{
    char_vector joined = { 0 };
    struct string_map seen = { 0 };
    FOR_EACH(path, paths) {
        void **known = string_map_slot(&seen, *path, strlen(*path));
        if (*known)
            continue;
        *known = path;
        if (joined.count)
            joined.items[joined.count - 1] = ':';
        append_string(&joined, *path);
    }
    return joined.items;
}

static void add_names(struct entry_list *list)
{
    const struct program *program = list->layout->program;
    const struct options *options = program->options;
    size_t count = needed_library_count(program);
    struct keyed *order = NEW_ARRAY(struct keyed, count);
    for (size_t i = 0; i < count; i++)
        order[i] = (struct keyed){ program->libraries.items[i]->position, i };
    order = sort_by_key(order, count);
    for (size_t i = 0; i < count; i++)
        add_string(list, DT_NEEDED, program->libraries.items[order[i].value]->soname);
    if (options->soname)
        add_string(list, DT_SONAME, options->soname);
    if (binds_everything_directly(program))
        add(list, DT_SYMBOLIC, 0);
    if (list->dynamic->run_path)
        add_string(list, options->new_dynamic_tags ? DT_RUNPATH : DT_RPATH, list->dynamic->run_path);
    FOR_EACH(name, &options->filters)
        add_string(list, DT_FILTER, *name);
    FOR_EACH(name, &options->auxiliary_filters)
        add_string(list, DT_AUXILIARY, *name);
    if (options->auditors.count)
        add_string(list, DT_AUDIT, join_paths(&options->auditors));
    if (options->dependency_auditors.count)
        add_string(list, DT_DEPAUDIT, join_paths(&options->dependency_auditors));
}

static void add_function(struct entry_list *list, uint64_t tag, const char *name)
{
    const struct layout *layout = list->layout;
    uint32_t id = find_symbol(layout->program, name);
    if (is_defined_here(&layout->program->symbols[id])
        && symbol_survives(layout, &layout->program->symbols[id]))
        add(list, tag, layout->symbol_addresses ? layout->symbol_addresses[id] : 0);
}

static void add_array(struct entry_list *list, uint64_t tag, uint64_t size_tag, const char *name)
{
    const struct output_section *output = find_output(list->layout, name);
    if (output && !output->omitted) {
        add(list, tag, output->address);
        add(list, size_tag, output->size);
    }
}

static void add_initializers(struct entry_list *list)
{
    const struct options *options = list->layout->program->options;
    add_function(list, DT_INIT, options->init);
    add_function(list, DT_FINI, options->fini);
    add_array(list, DT_PREINIT_ARRAY, DT_PREINIT_ARRAYSZ, ".preinit_array");
    add_array(list, DT_INIT_ARRAY, DT_INIT_ARRAYSZ, ".init_array");
    add_array(list, DT_FINI_ARRAY, DT_FINI_ARRAYSZ, ".fini_array");
}

static void add_symbol_tables(struct entry_list *list)
{
    add_synthetic(list, DT_HASH, SYNTHETIC_SYSV_HASH);
    add_synthetic(list, DT_GNU_HASH, SYNTHETIC_GNU_HASH);
    add_synthetic(list, DT_STRTAB, SYNTHETIC_DYNAMIC_STRINGS);
    add_synthetic(list, DT_SYMTAB, SYNTHETIC_DYNAMIC_SYMBOLS);
    add(list, DT_STRSZ, synthetic_size(list->layout, SYNTHETIC_DYNAMIC_STRINGS));
    add(list, DT_SYMENT, list->layout->program->target->format->symbol.size);
}

static void add_relocation_tables(struct entry_list *list)
{
    const struct target *target = list->layout->program->target;
    bool rel = target->has_implicit_addends;
    add_synthetic(list, DT_PLTGOT, target->has_got_plt ? SYNTHETIC_GOT_PLT : SYNTHETIC_PLT);
    if (synthetic_size(list->layout, SYNTHETIC_PLT_RELOCATIONS)) {
        add(list, DT_PLTRELSZ, synthetic_size(list->layout, SYNTHETIC_PLT_RELOCATIONS));
        add(list, DT_PLTREL, rel ? DT_REL : DT_RELA);
        add_synthetic(list, DT_JMPREL, SYNTHETIC_PLT_RELOCATIONS);
    }
    bool is_packed = list->layout->program->options->packs_for_android;
    uint64_t tag = is_packed ? (rel ? DT_ANDROID_REL : DT_ANDROID_RELA) : (rel ? DT_REL : DT_RELA);
    uint64_t size_tag =
        is_packed ? (rel ? DT_ANDROID_RELSZ : DT_ANDROID_RELASZ) : (rel ? DT_RELSZ : DT_RELASZ);
    if (add_synthetic(list, tag, SYNTHETIC_RELOCATIONS)) {
        add(list, size_tag, synthetic_size(list->layout, SYNTHETIC_RELOCATIONS));
        add(list, rel ? DT_RELENT : DT_RELAENT, relocation_form(target)->size);
    }
    if (list->dynamic->relocations->has_text_relocations)
        add(list, DT_TEXTREL, 0);
}

static void add_plt_tags(struct entry_list *list)
{
    const struct target *target = list->layout->program->target;
    const struct plt *plt = &list->dynamic->symbols->slots->plt;
    id_vector tags = target->plt_tags && plt->count ? target->plt_tags(plt) : (id_vector){ 0 };
    FOR_EACH(tag, &tags)
        add(list, *tag, 0);
}

static void add_memory_tagging(struct entry_list *list)
{
    const struct memory_tagging_tags *tags = list->layout->program->target->memory_tagging;
    const struct memory_tagging_options *wanted = &list->layout->program->options->memory_tagging;
    if (!tags || wanted->mode == TAG_CHECKS_NONE)
        return;
    add(list, tags->mode, wanted->mode == TAG_CHECKS_ASYNCHRONOUS);
    add(list, tags->heap, wanted->heap);
    add(list, tags->stack, wanted->stack);
}

static void add_relative_relocations(struct entry_list *list)
{
    const struct target *target = list->layout->program->target;
    uint64_t count = count_relative_relocations(list->dynamic->relocations);
    if (count && synthetic_size(list->layout, SYNTHETIC_RELOCATIONS)
        && !list->layout->program->options->packs_for_android)
        add(list, target->has_implicit_addends ? DT_RELCOUNT : DT_RELACOUNT, count);
    bool is_for_android = list->layout->program->options->android_relr_tags;
    if (add_synthetic(list, is_for_android ? DT_ANDROID_RELR : DT_RELR, SYNTHETIC_RELR)) {
        add(list, is_for_android ? DT_ANDROID_RELRSZ : DT_RELRSZ,
            synthetic_size(list->layout, SYNTHETIC_RELR));
        add(list, is_for_android ? DT_ANDROID_RELRENT : DT_RELRENT, target->format->word_size);
    }
}

static void add_flags(struct entry_list *list)
{
    const struct options *options = list->layout->program->options;
    const struct dynamic_relocations *relocations = list->dynamic->relocations;
    bool is_library = options->kind == OUTPUT_SHARED;
    /* DF_SYMBOLIC would make the loader bind the listed symbols here as well. */
    bool symbolic = binds_everything_directly(list->layout->program);
    uint64_t flags = (options->bind_now ? DF_BIND_NOW : 0) | (symbolic ? DF_SYMBOLIC : 0)
                     | (options->loader_flags & DF_1_ORIGIN ? DF_ORIGIN : 0)
                     | (relocations->has_text_relocations ? DF_TEXTREL : 0)
                     | (relocations->has_static_tls && is_library ? DF_STATIC_TLS : 0);
    uint64_t more_flags = options->loader_flags | (options->bind_now ? DF_1_NOW : 0)
                          | (options->kind == OUTPUT_PIE ? DF_1_PIE : 0);
    /* These are for libraries, but builds often pass the same options to every link. */
    if (!is_library)
        more_flags &= ~(uint64_t)(DF_1_INITFIRST | DF_1_NODELETE | DF_1_NOOPEN);
    if (flags)
        add(list, DT_FLAGS, flags);
    if (more_flags)
        add(list, DT_FLAGS_1, more_flags);
}

/* The order is GNU ld's. ELF asks for none, but small loaders, such as that of syslinux, count on this one.
 */
static struct entry_list list_entries(const struct dynamic_section *dynamic)
{
    const struct dynamic_symbols *symbols = dynamic->symbols;
    const struct program *program = symbols->slots->layout->program;
    struct entry_list list = { .dynamic = dynamic, .layout = symbols->slots->layout };
    add_names(&list);
    add_initializers(&list);
    add_symbol_tables(&list);
    if (program->options->unique_library)
        add(&list, DYNAMIC_GNU_FLAGS_1, GNU_FLAG_UNIQUE);
    if (program->options->kind != OUTPUT_SHARED && !program->options->read_only_dynamic)
        add(&list, DT_DEBUG, 0);
    add_relocation_tables(&list);
    add_plt_tags(&list);
    add_memory_tagging(&list);
    for (size_t i = 1; i < symbols->first_named; i++)
        add(&list, program->target->processor_symbol_tag, i);
    if (add_synthetic(&list, DT_VERDEF, SYNTHETIC_VERSION_DEFINITIONS))
        add(&list, DT_VERDEFNUM, symbols->version_definition_count);
    add_flags(&list);
    if (add_synthetic(&list, DT_VERNEED, SYNTHETIC_VERSION_NEEDS))
        add(&list, DT_VERNEEDNUM, symbols->version_need_count);
    add_synthetic(&list, DT_VERSYM, SYNTHETIC_SYMBOL_VERSIONS);
    add_relative_relocations(&list);
    return list;
}

static void write_entries(const void *context, size_t part, uint8_t *to)
{
    (void)part;
    struct entry_list list = list_entries(context);
    const struct elf_format *format = list.layout->program->target->format;
    FOR_EACH(entry, &list.entries) {
        to = write_number(format, to, format->word_size, entry->tag);
        to = write_number(format, to, format->word_size, entry->value);
    }
}

void size_dynamic_section(struct dynamic_section *dynamic, struct program *program)
{
    const uint64_t most_spare_tags = 10000;
    if (!program->is_dynamic)
        return;
    uint64_t count =
        list_entries(dynamic).entries.count + 1 + MIN(program->options->spare_dynamic_tags, most_spare_tags);
    fill_with_generator(
        program, SYNTHETIC_DYNAMIC,
        generate_whole(write_entries, dynamic, count * 2 * program->target->format->word_size));
}

void prepare_dynamic_section(struct dynamic_section *dynamic, struct dynamic_symbols *symbols,
                             const struct dynamic_relocations *relocations, struct program *program)
{
    *dynamic = (struct dynamic_section){ symbols, relocations, join_paths(&program->options->run_paths) };
    if (!program->is_dynamic)
        return;
    size_dynamic_section(dynamic, program);
    size_dynamic_strings(symbols, program);
    const char *loader = program->options->dynamic_linker;
    if (program->has_loader
        && (is_executable(program->options) || (loader && !program->options->no_dynamic_linker))) {
        loader = loader ? loader : program->target->dynamic_linker;
        fill_with_bytes(program, SYNTHETIC_INTERPRETER, loader, strlen(loader) + 1);
    }
}
