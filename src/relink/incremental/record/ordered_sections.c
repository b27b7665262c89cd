#include "relink/incremental/record/ordered_sections.h"

#include "base/hash.h"
#include "base/sort.h"
#include "relink/incremental/record/marker_pairs.h"
#include "sections/load.h"
#include "sections/relocations.h"

/* What follows the family's name, as ".table" does in ".data.table". NULL if no programmer can have chosen
 * it.
 */
static const char *suffix_of(const struct program *program, const struct input_section *section)
{
    if (!is_allocated(section) || (section->flags & (SHF_GROUP | SHF_MERGE))
        || section->family == FAMILY_EXCEPTION_TABLE)
        return NULL;
    const char *name = section_name(object_of(program, section), section);
    const struct known_section *family = gathering_row(program->target, section->family, name);
    if (!family || family->match != MATCH_DOTTED
        || (family->traits & (NAME_ALWAYS_KEPT | NAME_EXCEPTION_TABLE)))
        return NULL;
    return starts_with(name, family->name) ? name + family->length : NULL;
}

/* Compilers sort data by its relocations. */
static bool is_usual_suffix(const char *suffix)
{
    static const char *const usual[] = { "", ".", ".rel", ".local", ".rel.local", ".split.", ".unknown." };
    for (size_t i = 0; i < ARRAY_LENGTH(usual); i++) {
        if (text_equals(suffix, usual[i]))
            return true;
    }
    return false;
}

/* They also name sections after mangled names, and after labels that the assembler then drops. */
static bool is_conventional_suffix(const char *suffix)
{
    return starts_with(suffix, "._Z") || is_usual_suffix(suffix) || strstr(suffix, "._Z")
           || strstr(suffix, "..L");
}

/* libm.a may be a script that names an archive such as libm-2.36.a. */
static bool is_from_c_library(const struct object *object)
{
    const char *archive = object->member_name ? file_name_of(object->path) : "";
    return text_equals(archive, "libc.a") || text_equals(archive, "libm.a")
           || starts_with(archive, "libm-2.");
}

/* glibc puts the variants of its functions in sections such as .text.avx, only so that those which one
 * processor runs lie close together. Its outdated functions are in .text.compat for the same reason. */
static bool holds_variant(const struct object *object, const struct input_section *section,
                          const char *suffix)
{
    static const char *const variants[] = { ".atom",   ".avx",    ".avx.rtm",  ".avx512",
                                            ".compat", ".evex",   ".evex.rtm", ".evex512",
                                            ".fma",    ".fma4",   ".slm",      ".sse2",
                                            ".sse4",   ".sse4.1", ".sse4.2",   ".ssse3" };
    if ((section->flags & SHF_WRITE) || !is_from_c_library(object))
        return false;
    for (size_t i = 0; i < ARRAY_LENGTH(variants); i++) {
        if (text_equals(suffix, variants[i]))
            return true;
    }
    return false;
}

static bool has_only_local_variables(const struct object *object, uint32_t section_index)
{
    bool has_variable = false;
    for (uint32_t i = 1; i < object->table.count; i++) {
        if (elf_symbol_section(&object->file, &object->table, i) != section_index)
            continue;
        if (i >= object->table.first_global)
            return false;
        has_variable |= ELF64_ST_TYPE(object->table.symbols[i].info) == STT_OBJECT;
    }
    return has_variable;
}

static bool is_used_by_its_object(const struct program *program, uint32_t target)
{
    const struct linked_object *object = object_of(program, &program->sections[target]);
    struct scratch scratch = { 0 };
    for (uint32_t id = object->first_section; id < object->end_section; id++) {
        const struct input_section *section = &program->sections[id];
        if (id == target || section->kind == SECTION_UNUSED || !is_allocated(section))
            continue;
        const struct elf_relocation *relocations = relocations_of(section, program->target, &scratch);
        for (uint32_t i = 0; i < section->relocation_count; i++) {
            uint32_t index = relocation_symbol(&relocations[i]);
            if (index < object->source->table.first_global
                && program->symbols[object->source->symbol_ids[index]].section == target)
                return true;
        }
    }
    return false;
}

/* .rodata is left out, since C++ headers leave unused constants there. */
static bool is_unreferenced_data(const struct program *program, uint32_t id)
{
    const struct input_section *section = &program->sections[id];
    bool may_be_small_data =
        section->family == FAMILY_NONE && (section->flags & SHF_WRITE) && section->contents;
    if (!section->size
        || (section->family != FAMILY_DATA && section->family != FAMILY_DATA_RELRO && !may_be_small_data))
        return false;
    const struct linked_object *object = object_of(program, section);
    const char *suffix = suffix_of(program, section);
    return suffix && is_usual_suffix(suffix) && has_only_local_variables(object->source, section->index)
           && !is_used_by_its_object(program, id);
}

uint64_t key_of_place(const struct layout *layout, uint32_t section)
{
    const struct input_section *input = &layout->program->sections[section];
    const struct object *object = object_of(layout->program, input)->source;
    /* Most sections of C++ are inline functions. A signature has a hash already, and a name is long. */
    if ((input->flags & SHF_GROUP) && (input->flags & SHF_EXECINSTR) && object->section_groups) {
        uint32_t group = object->section_groups[input->index];
        uint32_t signature = group ? object->groups.items[group - 1].signature : 0;
        if (signature)
            return (uint64_t)output_of(layout, section)->index << 32
                   | global_name(layout->program, signature)->hash;
    }
    const char *name = is_unreferenced_data(layout->program, section)
                           ? ""
                           : section_name(object_of(layout->program, input), input);
    return XXH3_64bits_withSeed(name, strlen(name), output_of(layout, section)->index);
}

uint64_t key_of_output(uint32_t output)
{
    return XXH3_64bits_withSeed("*", 1, output);
}

static void list_defined_names(struct string_map *names, const struct object *object)
{
    for (uint32_t i = 1; i < object->table.count; i++) {
        const char *name = object_symbol_name(object, i);
        if (name[0] && object->table.symbols[i].section != SHN_UNDEF)
            *string_map_slot(names, name, strlen(name)) = names;
    }
}

/* What a suffix might be named after. */
struct namesakes {
    const struct object *object;
    uint32_t *symbols;     /* By section index: the last named symbol in it. NULL until it is needed. */
    const char *last_name; /* That of the section before. A jump table follows its function. */
    struct string_map all; /* Empty until the two above have failed. */
};

static const char *name_defined_in(struct namesakes *namesakes, const struct input_section *section)
{
    const struct object *object = namesakes->object;
    if (!namesakes->symbols) {
        namesakes->symbols = NEW_ARRAY(uint32_t, object->file.section_count);
        for (uint32_t i = 1; i < object->table.count; i++) {
            const struct elf_symbol *symbol = &object->table.symbols[i];
            if (symbol->name && symbol->section < MIN(object->file.section_count, SHN_LORESERVE))
                namesakes->symbols[symbol->section] = i;
        }
    }
    uint32_t symbol = section->index ? namesakes->symbols[section->index] : 0;
    return symbol ? object_symbol_name(object, symbol) : "";
}

enum {
    MOST_WORDS_BEFORE_NAME = 2 /* GCC puts them first, as in .data.rel.local.NAME. */
};

static bool ends_with_name(const char *suffix, const char *name)
{
    const char *dot = strchr(suffix, '.');
    for (unsigned words = 0; dot && words <= MOST_WORDS_BEFORE_NAME; words++, dot = strchr(dot + 1, '.')) {
        if (*name && text_equals(dot + 1, name))
            return true;
    }
    return false;
}

static bool is_named_after_symbol(struct namesakes *namesakes, const struct input_section *section,
                                  const char *suffix)
{
    const char *name = name_defined_in(namesakes, section);
    if (ends_with_name(suffix, name))
        namesakes->last_name = name;
    if (ends_with_name(suffix, namesakes->last_name))
        return true;
    if (!namesakes->all.count)
        list_defined_names(&namesakes->all, namesakes->object);
    const char *dot = strchr(suffix, '.');
    for (unsigned words = 0; dot && words <= MOST_WORDS_BEFORE_NAME; words++, dot = strchr(dot + 1, '.')) {
        if (string_map_find(&namesakes->all, dot + 1, strlen(dot + 1)))
            return true;
    }
    return false;
}

/* On some targets the C library's start file has these in an empty section. No table follows them. */
static bool is_start_of_data(const char *name)
{
    return text_equals(name, "__data_start") || text_equals(name, "data_start");
}

static void find_markers(key_vector *keys, const struct layout *layout, const struct linked_object *object)
{
    const struct object *source = object->source;
    for (uint32_t i = source->table.first_global; is_compiled_object(object) && i < source->table.count;
         i++) {
        if (source->table.symbols[i].size)
            continue;
        uint32_t index = elf_symbol_section(&source->file, &source->table, i);
        uint32_t id = index < source->file.section_count ? object->section_ids[index] : 0;
        const struct input_section *section = &layout->program->sections[id];
        const char *suffix = id && !section->size && is_live(layout->liveness, id)
                                 ? suffix_of(layout->program, section)
                                 : NULL;
        if (suffix && is_usual_suffix(suffix) && !is_start_of_data(object_symbol_name(source, i)))
            PUSH(keys, key_of_place(layout, id));
    }
}

/* Entries with pointers are in sections of other names than their markers, such as .data.rel.local, so all
 * that is writable is ordered. Constants cannot be treated so, since every edit of a string would then be a
 * full link. Sections that a programmer has named are ordered already. */
static void add_paired_markers(key_vector *keys, const struct layout *layout,
                               const struct linked_object *object, struct namesakes *namesakes,
                               struct state *state)
{
    id_vector sections = find_paired_markers(layout, object, state);
    FOR_EACH(id, &sections) {
        const struct input_section *section = &layout->program->sections[*id];
        const char *suffix = suffix_of(layout->program, section);
        if (suffix && (is_usual_suffix(suffix) || is_named_after_symbol(namesakes, section, suffix)))
            PUSH(keys, section->flags & SHF_WRITE ? key_of_output(output_of(layout, *id)->index)
                                                  : key_of_place(layout, *id));
    }
}

key_vector find_ordered_sections(const struct layout *layout, const struct linked_object *object,
                                 struct state *state)
{
    key_vector keys = { 0 };
    struct namesakes namesakes = { .object = object->source, .last_name = "" };
    for (uint32_t id = object->first_section; id < object->end_section; id++) {
        const struct input_section *section = &layout->program->sections[id];
        const char *suffix = is_live(layout->liveness, id) ? suffix_of(layout->program, section) : NULL;
        if (suffix && !holds_variant(object->source, section, suffix)
            && (is_conventional_suffix(suffix) ? is_unreferenced_data(layout->program, id)
                                               : !is_named_after_symbol(&namesakes, section, suffix)))
            PUSH(&keys, key_of_place(layout, id));
    }
    find_markers(&keys, layout, object);
    add_paired_markers(&keys, layout, object, &namesakes, state);
    return keys;
}

void record_ordered_sections(struct state *state, const key_vector *keys, size_t count)
{
    VECTOR(struct keyed) all = { 0 };
    for (size_t rank = 0; rank < count; rank++) {
        FOR_EACH(key, &keys[rank])
            PUSH(&all, (struct keyed){ .key = *key });
    }
    const struct keyed *sorted = sort_by_key(all.items, all.count);
    key_vector distinct = { 0 };
    for (size_t i = 0; i < all.count; i++) {
        if (i == 0 || sorted[i].key != sorted[i - 1].key)
            PUSH(&distinct, sorted[i].key);
    }
    SAVE_VECTOR(&state->store, &state->root.ordered_keys, &distinct);
}

bool is_ordered_key(struct state *state, uint64_t key)
{
    const uint64_t *keys = span_contents(&state->store, state->root.ordered_keys);
    size_t count = state->root.ordered_keys.size / sizeof *keys;
    size_t first = FIRST_NOT_BEFORE(i, 0, count, keys[i] < key);
    return first < count && keys[first] == key;
}
