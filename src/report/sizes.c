
#include "report/sizes.h"

#include <inttypes.h>
#include <stdlib.h>

struct share {
    const char *name;
    uint64_t bytes[USE_COUNT];
};

typedef VECTOR(struct share) share_vector;

enum saving {
    SAVED_BY_COLLECTION,
    SAVED_BY_FOLDING,
    SAVED_BY_MERGING,
    SAVED_BY_GROUPS,
    SAVED_IN_UNWINDING,
    SAVING_COUNT,
};

enum use use_of_bytes(uint64_t flags, uint32_t type)
{
    if (!(flags & SHF_ALLOC))
        return USE_NOT_LOADED;
    if (type == SHT_NOBITS)
        return USE_ZEROED;
    return flags & SHF_EXECINSTR ? USE_CODE : flags & SHF_WRITE ? USE_DATA : USE_READ_ONLY;
}

static uint64_t loaded_bytes(const struct share *share)
{
    return share->bytes[USE_CODE] + share->bytes[USE_READ_ONLY] + share->bytes[USE_DATA]
           + share->bytes[USE_ZEROED];
}

static void add_share(struct share *sum, const struct share *part)
{
    for (enum use use = 0; use < USE_COUNT; use++)
        sum->bytes[use] += part->bytes[use];
}

static int compare_shares(const void *left_pointer, const void *right_pointer)
{
    const struct share *left = left_pointer;
    const struct share *right = right_pointer;
    int by_size = compare_numbers(loaded_bytes(right), loaded_bytes(left));
    if (by_size == 0)
        by_size = compare_numbers(right->bytes[USE_NOT_LOADED], left->bytes[USE_NOT_LOADED]);
    if (by_size == 0)
        by_size = strcmp(left->name, right->name);
    return by_size ? by_size : memcmp(left->bytes, right->bytes, sizeof left->bytes);
}

static void print_share(text_buffer *text, const struct share *share)
{
    print_format(text, "%11" PRIu64, loaded_bytes(share));
    for (enum use use = 0; use < USE_COUNT; use++)
        print_format(text, " %11" PRIu64, share->bytes[use]);
    print_format(text, "  %s\n", share->name);
}

static void print_table(text_buffer *text, const char *title, share_vector *shares)
{
    print_format(text, "%s\n%11s %11s %11s %11s %11s %11s\n", title, "loaded", "code", "read-only", "data",
                 "zeroed", "not loaded");
    if (shares->count)
        qsort(shares->items, shares->count, sizeof *shares->items, compare_shares);
    struct share total = { .name = "total" };
    FOR_EACH(share, shares) {
        add_share(&total, share);
        if (loaded_bytes(share) || share->bytes[USE_NOT_LOADED])
            print_share(text, share);
    }
    print_share(text, &total);
    print_text(text, "\n");
}

uint64_t bytes_outside_members(const struct layout *layout, const struct output_section *output)
{
    uint64_t rest = output->size;
    for (uint32_t i = 0; i < output->member_count; i++)
        rest -= MIN(rest, layout->program->sections[output->members[i]].size);
    return rest;
}

static void measure(const struct layout *layout, share_vector *outputs, share_vector *objects)
{
    const struct program *program = layout->program;
    objects->count = objects->capacity = program->objects.count;
    objects->items = NEW_ARRAY(struct share, objects->count);
    FOR_EACH(object, &program->objects)
        objects->items[object->rank].name = object_name(object->source);
    FOR_EACH(place, &layout->outputs) {
        const struct output_section *output = *place;
        enum use use = use_of_bytes(output->flags, output->type);
        struct share share = { .name = output->name };
        share.bytes[use] = output->size;
        if (output->omitted)
            continue;
        PUSH(outputs, share);
        for (uint32_t i = 0; i < output->member_count; i++) {
            const struct input_section *section = &program->sections[output->members[i]];
            objects->items[section->object].bytes[use] += section->size;
        }
        objects->items[INTERNAL_OBJECT].bytes[use] += bytes_outside_members(layout, output);
    }
}

const char *library_name_of(const struct linked_object *object)
{
    if (object->rank == INTERNAL_OBJECT || object->source->member_name)
        return object->source->path;
    return "<objects>";
}

static share_vector sum_by_library(const struct program *program, const share_vector *objects)
{
    share_vector libraries = { 0 };
    struct string_map by_name = { 0 };
    RESERVE(&libraries, objects->count); /* `by_name` points into the array, so that must not move. */
    FOR_EACH(object, &program->objects) {
        const char *name = library_name_of(object);
        void **slot = string_map_slot(&by_name, name, strlen(name));
        if (!*slot) {
            *slot = &libraries.items[libraries.count];
            PUSH(&libraries, (struct share){ .name = name });
        }
        add_share(*slot, &objects->items[object->rank]);
    }
    return libraries;
}

static void add_section_saving(const struct layout *layout, uint32_t id, struct share *savings)
{
    const struct liveness *liveness = layout->liveness;
    const struct input_section *section = &layout->program->sections[id];
    enum use use = use_of_bytes(section->flags, section->contents ? SHT_PROGBITS : SHT_NOBITS);
    if (section->kind == SECTION_UNUSED)
        return;
    uint64_t read = input_size(layout->program, section);
    uint64_t dropped = read - MIN(section->size, read);
    if (liveness->folded_into && liveness->folded_into[id])
        savings[SAVED_BY_FOLDING].bytes[use] += section->size;
    else if (!is_live(liveness, id))
        savings[SAVED_BY_COLLECTION].bytes[use] += section->size;
    else if (section->kind == SECTION_MERGED)
        savings[SAVED_BY_MERGING].bytes[use] += dropped;
    else if (section->kind == SECTION_FRAMES)
        savings[SAVED_IN_UNWINDING].bytes[use] += dropped;
}

static void add_group_savings(const struct object *object, struct share *saving)
{
    for (uint32_t i = 1; object->section_groups && i < object->file.section_count; i++) {
        const struct elf_section *header = &object->file.sections[i];
        uint32_t group = object->section_groups[i];
        if (group && object->groups.items[group - 1].discarded && may_hold_contents(header))
            saving->bytes[use_of_bytes(header->flags, header->type)] += header->size;
    }
}

static share_vector measure_savings(const struct layout *layout)
{
    static const char *const names[SAVING_COUNT] = {
        [SAVED_BY_COLLECTION] = "collection (--gc-sections)",
        [SAVED_BY_FOLDING] = "folding (--icf)",
        [SAVED_BY_MERGING] = "merging (repeated or unused strings and constants)",
        [SAVED_BY_GROUPS] = "groups (repeated inline functions and templates)",
        [SAVED_IN_UNWINDING] = "unwind records (repeated, or of code that is gone)",
    };
    share_vector savings = { 0 };
    for (enum saving saving = 0; saving < SAVING_COUNT; saving++)
        PUSH(&savings, (struct share){ .name = names[saving] });
    FOR_EACH(object, &layout->program->objects) {
        if (!is_compiled_object(object))
            continue;
        add_group_savings(object->source, &savings.items[SAVED_BY_GROUPS]);
        for (uint32_t id = object->first_section; id < object->end_section; id++)
            add_section_saving(layout, id, savings.items);
    }
    return savings;
}

void print_sizes(struct printer *printer, const struct layout *layout)
{
    share_vector outputs = { 0 };
    share_vector objects = { 0 };
    measure(layout, &outputs, &objects);
    share_vector libraries = sum_by_library(layout->program, &objects);
    share_vector savings = measure_savings(layout);
    print_table(&printer->text, "Bytes by output section", &outputs);
    print_table(&printer->text, "Bytes by library", &libraries);
    print_table(&printer->text, "Bytes by object", &objects);
    print_table(&printer->text, "Bytes saved", &savings);
}
