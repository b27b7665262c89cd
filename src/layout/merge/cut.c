/* Cuts the merged sections into pieces, and adds those to the string pool. */
#include "layout/merge/cut.h"

#include "base/scheduler.h"
#include "layout/merge/merge.h"
#include "sections/early_strings.h"

struct cutter {
    struct layout *layout;
    /* The output section for which the strings that were cut early are valid. */
    const struct output_section *early_output;
    size_t first_object; /* The rank of the first object in the current wave. */
};

/* Pieces may be merged only within one output section and at one alignment, so each such pair is a kind. */
static uint32_t kind_of(const struct cutter *cutter, uint32_t id)
{
    const struct output_section *output = output_of(cutter->layout, id);
    unsigned alignment_log2 = cutter->layout->program->sections[id].alignment_log2;
    if (output == cutter->early_output && alignment_log2 == 0)
        return EARLY_STRING_KIND;
    return EARLY_STRING_KIND + 1 + output->number * 32 + alignment_log2;
}

static void cut_object(void *context, size_t index)
{
    const struct cutter *cutter = context;
    const struct layout *layout = cutter->layout;
    const struct linked_object *object = &layout->program->objects.items[cutter->first_object + index];
    FOR_EACH(id, &object->merged_sections) {
        if (!is_live_merged(layout, *id))
            continue;
        const struct input_section *section = &layout->program->sections[*id];
        struct uncut_section uncut = {
            .file = object->source->source.container,
            .contents = section->contents,
            .size = section->merged->input_size,
            .entry_size = section->merged->entry_size,
            .has_strings = section->flags & SHF_STRINGS,
            .kind = kind_of(cutter, *id),
        };
        struct piece_table *early = take_early_pieces(layout->early_strings, &uncut);
        section->merged->pieces = early ? early : cut_into_pieces(layout->strings, &uncut);
    }
}

static const struct output_section *first_debug_string_output(const struct layout *layout)
{
    FOR_EACH(object, &layout->program->objects) {
        FOR_EACH(id, &object->merged_sections) {
            if (layout->program->sections[*id].family == FAMILY_DEBUG_STR && is_live_merged(layout, *id))
                return output_of(layout, *id);
        }
    }
    return NULL;
}

/* Debug strings are mostly repeats, and a table with room for all of them would not stay in the cache. So
 * objects are taken in growing waves, and each wave shows how many new strings to expect from the next. */
void cut_merged_sections(struct layout *layout)
{
    const struct program *program = layout->program;
    struct cutter cutter = { .layout = layout };
    uint64_t total = 0;
    FOR_EACH(object, &program->objects)
        total += object->merged_bytes;
    uint64_t wave_size = FIRST_WAVE_SIZE;
    uint64_t bytes_done = 0;
    if (layout->early_strings) {
        cutter.early_output = first_debug_string_output(layout);
        bytes_done = layout->early_strings->bytes;
        wave_size += bytes_done;
    }
    layout->strings = layout->early_strings ? layout->early_strings->pool : pool_create(total);
    for (; cutter.first_object < program->objects.count; wave_size *= WAVE_GROWTH) {
        size_t end = cutter.first_object;
        uint64_t bytes = 0;
        while (end < program->objects.count && bytes < wave_size)
            bytes += program->objects.items[end++].merged_bytes;
        pool_expect(layout->strings, bytes - MIN(bytes_done, bytes));
        bytes_done = 0;
        parallel_for(end - cutter.first_object, cut_object, &cutter);
        cutter.first_object = end;
    }
}
