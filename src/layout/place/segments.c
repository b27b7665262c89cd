/* Lists the program headers, and works out their addresses and sizes. */
#include "layout/place/segments.h"

#include "layout/outputs.h"
#include "layout/place/declared_segments.h"
#include "layout/place/loads.h"
#include "sections/load.h"

enum {
    SEGMENT_OF_STACK_FRAMES = 0x6474e554 /* PT_GNU_SFRAME */
};

struct segment *add_segment(struct layout *layout, uint32_t type, uint32_t flags)
{
    PUSH(&layout->segments, (struct segment){ .header = { .type = type, .flags = flags, .alignment = 1 } });
    return &WRITABLE(layout->segments.items)[layout->segments.count - 1];
}

void add_to_segment(struct segment *segment, const struct output_section *output)
{
    PUSH(&segment->sections, output);
    segment->header.alignment = MAX(segment->header.alignment, output->alignment);
}

static void add_segment_for(struct layout *layout, uint32_t type, const char *name)
{
    struct output_section *output = writable_output(layout, find_output(layout, name));
    if (output && occupies_memory(output))
        add_to_segment(add_segment(layout, type, permissions_of(output)), output);
}

/* The unwinder finds .eh_frame_hdr only through this segment, so the segment must cover exactly that table,
 * wherever a script has put it. */
static void plan_unwind_index(struct placer *placer)
{
    struct layout *layout = placer->layout;
    const struct linked_object *object = &layout->program->objects.items[INTERNAL_OBJECT];
    for (uint32_t id = object->first_section; id < object->end_section; id++) {
        const struct input_section *section = &layout->program->sections[id];
        struct output_section *output = writable_output(layout, output_of(layout, id));
        if (!section->size || !output || !output->description || !occupies_memory(output)
            || !text_equals(section_name(object, section), ".eh_frame_hdr"))
            continue;
        move_members(layout, &placer->moved_runs);
        struct segment *segment = add_segment(layout, PT_GNU_EH_FRAME, PF_R);
        PUSH(&segment->sections, output);
        segment->only_member = id;
        return;
    }
    add_segment_for(layout, PT_GNU_EH_FRAME, ".eh_frame_hdr");
}

static bool has_segment_of_type(const struct layout *layout, uint32_t type)
{
    FOR_EACH(segment, &layout->segments) {
        if (segment->header.type == type)
            return true;
    }
    return false;
}

/* A section that is not loaded may have a segment too, which then only says where it is in the file. As in
 * GNU ld, it gets that even if PHDRS lists the others. */
static void plan_target_segments(struct layout *layout)
{
    FOR_EACH_TARGET_ROW(row, layout->program->target) {
        struct output_section *output =
            writable_output(layout, row->segment_type ? find_output(layout, row->name) : NULL);
        bool is_left_to_script =
            output && takes_memory(output) && layout->program->inputs->script.has_segments;
        if (output && output->size && (has_section_table(layout) || takes_memory(output))
            && !is_left_to_script && !has_segment_of_type(layout, row->segment_type))
            add_to_segment(add_segment(layout, row->segment_type, permissions_of(output)), output);
    }
}

/* Readers step through a note segment with one alignment, so only notes of the same alignment can share
 * one. */
static void plan_notes(struct layout *layout)
{
    struct segment *segment = NULL;
    uint64_t end = 0;
    FOR_EACH(place, &layout->outputs) {
        struct output_section *output = writable_output(layout, *place);
        if (output->type != SHT_NOTE || !occupies_memory(output))
            continue;
        if (!segment || segment->header.alignment != output->alignment
            || align_up(end, output->alignment) != output->address)
            segment = add_segment(layout, PT_NOTE, PF_R);
        add_to_segment(segment, output);
        end = output->address + output->size;
    }
}

static void plan_span(struct layout *layout, uint32_t type, bool (*belongs)(const struct output_section *))
{
    struct segment *segment = NULL;
    FOR_EACH(output, &layout->outputs) {
        if (!belongs(*output))
            continue;
        segment = segment ? segment : add_segment(layout, type, PF_R);
        add_to_segment(segment, *output);
    }
}

static bool is_protected(const struct output_section *output)
{
    return output->is_relro && occupies_memory(output);
}

bool stack_is_executable(const struct program *program)
{
    const struct options *options = program->options;
    if (options->executable_stack != CHOICE_DEFAULT)
        return options->executable_stack == CHOICE_YES;
    bool warns_by_default = options->refuse_executable_stack || !follows_gold(options, GOLD_OMITS_WARNINGS);
    bool wanted = false;
    FOR_EACH(object, &program->objects) {
        wanted |= object->wants_executable_stack;
        if (object->wants_executable_stack && is_reported(options->warn_executable_stack, warns_by_default))
            report(options->refuse_executable_stack ? SEVERITY_ERROR : SEVERITY_WARNING,
                   "%s: requires an executable stack", object_name(object->source));
    }
    return wanted;
}

static bool has_interpreter(const struct layout *layout)
{
    const struct output_section *interpreter = find_output(layout, ".interp");
    return interpreter && occupies_memory(interpreter);
}

static void plan_stack(const struct placer *placer)
{
    struct segment *stack =
        add_segment(placer->layout, PT_GNU_STACK, PF_R | PF_W | (placer->wants_executable_stack ? PF_X : 0));
    stack->header.memory_size = placer->layout->program->options->stack_size;
    stack->header.alignment = 16;
}

static void plan_usual_segments(struct placer *placer)
{
    struct layout *layout = placer->layout;
    if (has_interpreter(layout))
        add_segment(layout, PT_PHDR, PF_R)->holds_program_headers = true;
    add_segment_for(layout, PT_INTERP, ".interp");
    plan_loads(placer);
    add_segment_for(layout, PT_DYNAMIC, ".dynamic");
    plan_notes(layout);
    plan_span(layout, PT_TLS, is_thread_local);
    add_segment_for(layout, PT_GNU_PROPERTY, ".note.gnu.property");
    plan_unwind_index(placer);
    add_segment_for(layout, SEGMENT_OF_STACK_FRAMES, ".sframe");
    plan_target_segments(layout);
    if (!layout->program->options->placement.omits_stack_segment)
        plan_stack(placer);
    if (placer->data.relro_end)
        plan_span(layout, PT_GNU_RELRO, is_protected);
    if (layout->has_spare_segment)
        add_segment(layout, PT_NULL, 0);
}

/* Contents are laid out in the file by LMA. An SHT_NOBITS section keeps its distance in VMA from the contents
 * before it. */
static void measure_sections(struct segment *segment)
{
    struct elf_segment *header = &segment->header;
    uint64_t origin = header->address;
    FOR_EACH(place, &segment->sections) {
        const struct output_section *output = *place;
        if (output->type != SHT_NOBITS && output->size) {
            origin = output->address - (output->load_address - header->load_address);
            header->file_size =
                MAX(header->file_size, output->load_address + output->size - header->load_address);
            if ((output->flags & SHF_ALLOC) || segment->description)
                header->memory_size = MAX(header->memory_size, header->file_size);
        } else if (output->size && (header->type == PT_TLS || !is_tbss(output))) {
            uint64_t start = output->address - (output->address < origin ? header->address : origin);
            header->memory_size = MAX(header->memory_size, start + output->size);
        }
    }
}

static void narrow_to_member(const struct layout *layout, struct elf_segment *header, uint32_t member)
{
    const struct input_section *section = &layout->program->sections[member];
    header->load_address += layout->section_addresses[member] - header->address;
    header->address = layout->section_addresses[member];
    header->file_size = header->memory_size = section->size;
    header->alignment = section_alignment(section);
}

static void measure_segment(const struct layout *layout, struct segment *segment)
{
    struct elf_segment *header = &segment->header;
    if (header->type == PT_LOAD && is_paged(layout))
        header->alignment = MAX(header->alignment, layout->max_page_size);
    if (header->type == PT_LOAD && segment->holds_program_headers) {
        header->file_size = header->memory_size = size_of_headers(layout) - header->offset;
        while ((header->address - header->offset) % header->alignment)
            header->alignment /= 2;
    } else if (segment->sections.count) {
        header->address = segment->sections.items[0]->address;
        header->load_address = segment->sections.items[0]->load_address;
    }
    measure_sections(segment);
    if (segment->only_member)
        narrow_to_member(layout, header, segment->only_member);
}

/* The loader protects only whole pages, and all of them must be mapped. */
static void extend_to_relro_end(struct segment *segment, uint64_t relro_end)
{
    struct elf_segment *header = &segment->header;
    size_t count = segment->sections.count;
    if (segment->description || !count || !segment->sections.items[count - 1]->is_relro || !relro_end)
        return;
    if (header->type == PT_GNU_RELRO)
        header->alignment = 1;
    if (header->type == PT_GNU_RELRO || header->type == PT_LOAD)
        header->memory_size = MAX(header->memory_size, relro_end - header->address);
}

static void measure_thread_block(struct layout *layout)
{
    struct segment block = { .header = { .type = PT_TLS, .alignment = 1 } };
    FOR_EACH(output, &layout->outputs) {
        if (is_thread_local(*output))
            add_to_segment(&block, *output);
    }
    if (block.sections.count) {
        measure_segment(layout, &block);
        layout->tls = block.header;
        layout->thread_pointer = thread_pointer_for(&layout->program->target->tls, &block.header);
    }
}

void plan_segments(struct placer *placer)
{
    struct layout *layout = placer->layout;
    layout->segments.count = 0;
    if (is_relocatable(layout))
        return;
    if (layout->program->inputs->script.has_segments) {
        plan_declared_segments(placer);
        plan_target_segments(layout);
    } else {
        plan_usual_segments(placer);
    }
    for (uint64_t i = 0; i < layout->program->options->placement.spare_segments; i++)
        add_segment(layout, PT_NULL, 0);
    FOR_EACH_WRITABLE(segment, &layout->segments) {
        measure_segment(layout, segment);
        extend_to_relro_end(segment, placer->data.relro_end);
    }
    measure_thread_block(layout);
}

const struct segment *segment_with_file_header(const struct layout *layout)
{
    FOR_EACH(segment, &layout->segments) {
        if (segment->header.type == PT_LOAD && segment->holds_file_header)
            return segment;
    }
    return NULL;
}
