/* Chooses the start of the data segment and the end of RELRO. */
#include "layout/place/data_segment.h"

#include "layout/place/placer.h"

static uint64_t begin_data(struct placer *placer, uint64_t natural_start)
{
    struct data_segment *data = &placer->data;
    data->start = data->chosen_start.given ? data->chosen_start.value : natural_start;
    data->in_relro = placer->layout->program->options->relro;
    return data->start;
}

uint64_t start_data_segment(void *context, uint64_t dot, uint64_t max_page_size, uint64_t common_page_size)
{
    struct placer *placer = context;
    placer->data.max_page_size = max_page_size;
    placer->data.common_page_size = common_page_size;
    const struct options *options = placer->layout->program->options;
    bool starts_on_page = options->relro || options->placement.separate_segments;
    return begin_data(placer, align_up(dot, max_page_size) + (starts_on_page ? 0 : dot % max_page_size));
}

uint64_t end_relro(void *context, uint64_t overhang, uint64_t address)
{
    struct data_segment *data = &((struct placer *)context)->data;
    if (!data->in_relro)
        return address;
    data->in_relro = false;
    data->relro_overhang = overhang;
    data->relro_end = align_up(address + overhang, data->max_page_size);
    return data->relro_end - overhang;
}

void end_data_segment(void *context, uint64_t address)
{
    struct data_segment *data = &((struct placer *)context)->data;
    data->end = address;
    data->has_ended = data->max_page_size != 0;
}

uint64_t follow_default_relro(struct placer *placer, const struct output_section *next, uint64_t dot)
{
    struct data_segment *data = &placer->data;
    bool wants_relro = next && next->is_relro;
    if (wants_relro == data->in_relro)
        return dot;
    data->max_page_size = placer->layout->max_page_size;
    if (wants_relro)
        return begin_data(placer, dot);
    data->in_relro = dot != data->start;
    return end_relro(placer, 0, dot);
}

/* Returns the highest address at which RELRO can start. From the last section back, each goes as high as its
 * alignment allows. */
static uint64_t highest_relro_start(const struct placer *placer)
{
    const struct layout *layout = placer->layout;
    uint64_t start = placer->data.relro_end - placer->data.relro_overhang;
    for (size_t i = layout->outputs.count; i-- > 0;) {
        const struct output_section *output = layout->outputs.items[i];
        if (output->is_relro && (output->flags & SHF_ALLOC) && !output->omitted)
            start = (start - (takes_memory(output) ? output->size : 0)) & -output->alignment;
    }
    return start;
}

static bool could_save_page(const struct data_segment *data)
{
    uint64_t page = data->common_page_size;
    uint64_t head = -data->start % page;
    uint64_t tail = data->end % page;
    return head && tail && data->start / page != data->end / page && head + tail <= page;
}

bool choose_data_start(struct placer *placer)
{
    struct data_segment *data = &placer->data;
    if (placer->layout->program->options->placement.separate_segments)
        return false;
    if (data->relro_end) {
        uint64_t start = highest_relro_start(placer);
        data->chosen_start =
            (struct optional_number){ start > data->start && start <= data->relro_end, start };
    } else if (data->has_ended && could_save_page(data)) {
        uint64_t page = data->start & -data->max_page_size;
        uint64_t offset = align_up(data->start, data->common_page_size) % data->max_page_size;
        data->chosen_start = (struct optional_number){ true, page + offset };
    }
    return data->chosen_start.given;
}
