/* Works out the addresses of etext, _end, __start_NAME and the like. */
#include "layout/place/anchors.h"

#include "layout/outputs.h"
#include "layout/place/placer.h"
#include "layout/place/segments.h"

struct point {
    const struct output_section *output; /* NULL if absolute. */
    uint64_t address;
};

static struct point image_start(const struct layout *layout)
{
    const struct segment *headers = segment_with_file_header(layout);
    FOR_EACH(output, &layout->outputs) {
        if (takes_memory(*output))
            return (struct point){ *output, headers ? headers->header.address : (*output)->address };
    }
    return (struct point){ NULL, layout->image_base };
}

static bool lies_beyond(const struct output_section *output, enum beyond limit)
{
    return output->beyond >= limit;
}

/* The end of the last section that has all the `flags` and none of the `traits`, and is not beyond `limit`.
 */
static struct point last_end_without(const struct layout *layout, unsigned traits, uint64_t flags,
                                     enum beyond limit)
{
    bool with_contents = limit != BEYOND_END;
    struct point point = image_start(layout);
    FOR_EACH(place, &layout->outputs) {
        const struct output_section *output = *place;
        bool is_large = output->flags & layout->program->target->large_section_flag;
        if (lies_beyond(output, limit) || (output->known->traits & traits)
            || (with_contents && (output->type == SHT_NOBITS || is_large)))
            continue;
        bool wrong_access = (flags & SHF_EXECINSTR) && (output->flags & SHF_WRITE);
        if (takes_memory(output) && (output->flags & flags) == flags && !wrong_access)
            point = (struct point){ output, output->address + output->size };
    }
    return point;
}

static struct point last_end(const struct layout *layout, uint64_t flags, enum beyond limit)
{
    return last_end_without(layout, 0, flags, limit);
}

static struct point at_next_word(const struct layout *layout, struct point point)
{
    return (struct point){ point.output,
                           align_up(point.address, layout->program->target->format->word_size) };
}

/* Start-up code clears what lies between __bss_start and this, so it must not come before that symbol. */
static struct point bss_end(const struct layout *layout)
{
    struct point start = last_end(layout, 0, BEYOND_DATA);
    struct point end = last_end_without(layout, NAME_SURVIVES_RESET, 0, BEYOND_END);
    return at_next_word(layout, end.address < start.address ? start : end);
}

/* Where the default layout would have put a section that the output lacks. */
static struct point place_of_absent(const struct layout *layout, const char *name)
{
    enum zone zone = row_named(layout->program->target, name)->writable.zone;
    if (zone == ZONE_DATA)
        return last_end_without(layout, NAME_SURVIVES_RESET, 0, BEYOND_DATA);
    return zone == ZONE_BSS ? bss_end(layout) : image_start(layout);
}

/* A library without code must not export etext as address 0, which the loader takes for no definition. */
static struct point text_end(const struct layout *layout)
{
    struct point end = last_end(layout, SHF_EXECINSTR, BEYOND_TEXT);
    return end.address || !end.output ? end : (struct point){ end.output, end.output->address };
}

static uint64_t start_of_data(const struct layout *layout, const char *name, uint64_t if_absent)
{
    const struct output_section *output = find_output(layout, name);
    return output && takes_memory(output) && (output->flags & SHF_WRITE) ? output->address : if_absent;
}

/* As in GNU ld, it reaches the small data first, then what follows, and with any reach to spare what
 * precedes. It may lie
 * outside all sections, so the symbol table calls it absolute, though it moves with them. */
static struct point global_pointer(const struct layout *layout)
{
    const struct global_pointer *pointer = layout->program->target->global_pointer;
    uint64_t end = last_end(layout, 0, BEYOND_END).address;
    uint64_t small_data =
        start_of_data(layout, pointer->small_data, last_end(layout, 0, BEYOND_DATA).address);
    uint64_t data = start_of_data(layout, ".data", small_data);
    uint64_t lowest = MIN(small_data, MAX(data, end - MIN(end, 2ULL * pointer->reach)));
    return (struct point){ NULL, lowest + pointer->reach };
}

static struct point anchor_point(const struct layout *layout, const struct anchor *anchor)
{
    const struct output_section *output =
        anchor->section_name ? find_output(layout, anchor->section_name) : NULL;
    switch (anchor->kind) {
    case ANCHOR_TEXT_END:
        return text_end(layout);
    case ANCHOR_DATA_END:
        return last_end_without(layout, NAME_SURVIVES_RESET, 0, BEYOND_DATA);
    case ANCHOR_BSS_START:
        return last_end(layout, 0, BEYOND_DATA);
    case ANCHOR_BSS_END:
        return bss_end(layout);
    case ANCHOR_IMAGE_END:
        return at_next_word(layout, last_end(layout, 0, BEYOND_END));
    case ANCHOR_SECTION_START:
    case ANCHOR_SECTION_END:
        if (!output)
            return place_of_absent(layout, anchor->section_name);
        return (struct point){
            output, output->address + (anchor->kind == ANCHOR_SECTION_END ? output->size - output->slack : 0)
        };
    case ANCHOR_GLOBAL_POINTER:
        return global_pointer(layout);
    case ANCHOR_TLS_BASE:
        /* In a program, each DTPOFF may have been relaxed to a TPOFF.
         */
        FOR_EACH(first, &layout->outputs) {
            if (is_thread_local(*first))
                return (struct point){ *first, is_executable(layout->program->options)
                                                       && layout->program->target->tls.relaxes_dtpoff
                                                   ? layout->thread_pointer
                                                   : layout->tls.address };
        }
        break;
    default:
        break;
    }
    return image_start(layout);
}

void place_anchors(struct placer *placer)
{
    const struct program *program = placer->layout->program;
    uint32_t header_symbol = find_symbol(program, "__ehdr_start");
    for (uint32_t i = 0; i < program->anchors.count; i++) {
        const struct anchor *anchor = &program->anchors.items[i];
        if (anchor->kind == ANCHOR_NONE || anchor->kind == ANCHOR_ASSIGNMENT)
            continue;
        struct point point = anchor_point(placer->layout, anchor);
        /* A weak reference must be able to tell that there is no header to read. */
        if (program->internal_ids.items[i] == header_symbol && !segment_with_file_header(placer->layout))
            point = (struct point){ NULL, 0 };
        WRITABLE_AT(placer->program->internal_symbols.items, i).value = point.address;
        WRITABLE_AT(placer->layout->anchor_outputs, i) = point.output;
        placer->anchors[i].is_known = true;
    }
}
