#include "debug/compact/assemble.h"

#include "base/diagnostics.h"
#include "base/scheduler.h"
#include "base/string_map.h"
#include "debug/compact/placement.h"
#include "debug/compact/strings.h"

struct assembled_section {
    const struct assembly *assembly;
    VECTOR(const struct fragment *) fragments;
    VECTOR(uint64_t) offsets;
    VECTOR(struct keyed) origins; /* From offsets in the plain section to those in this one. */
};

struct assembly {
    const struct compaction *compaction;
    struct assembled_section sections[DWARF_KIND_COUNT];
    struct kept_strings strings;
};

static uint64_t carried_offset(const struct assembled_section *section, uint64_t plain)
{
    size_t count = count_keys_up_to(section->origins.items, section->origins.count, plain);
    const struct keyed *origin = count ? &section->origins.items[count - 1] : &(struct keyed){ 0 };
    return origin->value + (plain - origin->key);
}

static uint64_t fixed_value(const struct assembly *assembly, const struct fixup_record *fixup, uint64_t value)
{
    switch (fixup->type) {
    case FIX_FRAGMENT:
        return fixup->fragment->offset + value;
    case FIX_SHARED:
        return host_of(assembly->compaction, fixup->node)->parts[PART_INFO].offset
               + *shared_offset_of(assembly->compaction, fixup->node, value);
    case FIX_CARRIED:
        return carried_offset(&assembly->sections[fixup->kind], value);
    }
    __builtin_unreachable();
}

static void write_fragment(const void *context, size_t part, uint8_t *to)
{
    const struct assembled_section *section = context;
    const struct assembly *assembly = section->assembly;
    const struct fragment *fragment = section->fragments.items[part];
    bool big_endian = assembly->compaction->dwarf.big_endian;
    memcpy(to, fragment->bytes.items, fragment->bytes.count);
    FOR_EACH(position, &fragment->strings)
        store(to + *position, OFFSET_SIZE, big_endian,
              kept_string_offset(&assembly->strings, load(to + *position, OFFSET_SIZE, big_endian)));
    FOR_EACH(fixup, &fragment->fixups)
        store(to + fixup->position, OFFSET_SIZE, big_endian,
              fixed_value(assembly, fixup, load(to + fixup->position, OFFSET_SIZE, big_endian)));
}

static void add_fragment(struct assembled_section *section, struct fragment *fragment)
{
    fragment->offset = section->offsets.items[section->fragments.count];
    PUSH(&section->fragments, fragment);
    PUSH(&section->offsets, fragment->offset + fragment->bytes.count);
}

static void place_fragment(struct assembly *assembly, struct string_map *abbreviations,
                           struct fragment *fragment)
{
    struct assembled_section *section = &assembly->sections[fragment->kind];
    void **first = fragment->kind == DWARF_ABBREV
                       ? string_map_slot(abbreviations, fragment->bytes.items, fragment->bytes.count)
                       : &(void *){ NULL };
    if (!*first)
        add_fragment(section, *first = fragment);
    fragment->offset = ((const struct fragment *)*first)->offset;
    if (fragment->origin.given)
        PUSH(&section->origins, (struct keyed){ fragment->origin.value, fragment->offset });
}

static void replace_contents(struct layout *layout, const struct output_section *plain,
                             const struct generator *generator)
{
    struct output_section *output = writable_output(layout, plain);
    output->generator = generator;
    output->size = generated_size(generator);
    if (output->size > UINT32_MAX)
        report_error("--compact-debug-info: %s would be larger than 4 GiB", output->name);
}

/* The indexes find an object's units through these addresses. */
static void move_input_sections(const struct assembly *assembly, struct layout *layout, size_t rank)
{
    const struct source_object *object = &assembly->compaction->objects[rank];
    FOR_EACH(contribution, &assembly->compaction->dwarf.objects[rank].contributions) {
        if (contribution->kind != DWARF_INFO && contribution->kind != DWARF_TYPES)
            continue;
        WRITABLE_AT(layout->section_addresses, contribution->id) =
            object->is_compacted
                ? (object->fragments.count ? object->fragments.items[0]->offset : 0)
                : carried_offset(&assembly->sections[contribution->kind], contribution->start);
    }
}

void assemble_sections(struct compaction *compaction, struct layout *layout)
{
    struct assembly *assembly = NEW(struct assembly);
    assembly->compaction = compaction;
    for (enum dwarf_kind kind = 0; kind < DWARF_KIND_COUNT; kind++) {
        assembly->sections[kind].assembly = assembly;
        PUSH(&assembly->sections[kind].offsets, 0);
    }
    struct string_map abbreviations = { 0 };
    for (size_t rank = 0; rank < compaction->object_count; rank++) {
        FOR_EACH(fragment, &compaction->objects[rank].fragments)
            place_fragment(assembly, &abbreviations, *fragment);
    }
    const struct generator *strings = keep_used_strings(&assembly->strings, compaction);
    compaction->strings = &assembly->strings;
    for (enum dwarf_kind kind = 0; kind < DWARF_KIND_COUNT; kind++) {
        struct assembled_section *section = &assembly->sections[kind];
        const struct output_section *output = compaction->dwarf.sections[kind].output;
        section->origins.items = sort_by_key(section->origins.items, section->origins.count);
        if (output && is_rewritten(kind))
            replace_contents(layout, output,
                             kind == DWARF_STR
                                 ? strings
                                 : generate_parts(write_fragment, section, section->fragments.count,
                                                  section->offsets.items));
    }
    for (size_t rank = 0; rank < compaction->object_count; rank++)
        move_input_sections(assembly, layout, rank);
}
