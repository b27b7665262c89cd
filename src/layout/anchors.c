#include "layout/anchors.h"

#include "layout/addresses.h"
#include "script/evaluate.h"
#include "symbols/script_symbols.h"

enum {
    MAX_PASSES = 100
};

struct point {
    const struct output_section *output; /* NULL if absolute. */
    uint64_t address;
};

static struct point image_start(const struct layout *layout)
{
    FOR_EACH(output, &layout->outputs) {
        if (takes_memory(*output))
            return (struct point){ *output, layout->image_base };
    }
    return (struct point){ NULL, layout->image_base };
}

/* The end of the last section that has all the `flags`, and contents if so wanted. */
static struct point last_end(const struct layout *layout, uint64_t flags, bool with_contents)
{
    struct point point = image_start(layout);
    FOR_EACH(place, &layout->outputs) {
        const struct output_section *output = *place;
        bool is_large = output->flags & layout->program->target->large_section_flag;
        if (with_contents && (output->type == SHT_NOBITS || is_large))
            continue;
        bool wrong_access = (flags & SHF_EXECINSTR) && (output->flags & SHF_WRITE);
        if (takes_memory(output) && (output->flags & flags) == flags && !wrong_access)
            point = (struct point){ output, output->address + output->size };
    }
    return point;
}

static struct point anchor_point(const struct layout *layout, const struct anchor *anchor)
{
    const struct output_section *output =
        anchor->section_name ? find_output(layout, anchor->section_name) : NULL;
    switch (anchor->kind) {
    case ANCHOR_TEXT_END:
        return last_end(layout, SHF_EXECINSTR, true);
    case ANCHOR_DATA_END:
    case ANCHOR_BSS_START:
        return last_end(layout, 0, true);
    case ANCHOR_IMAGE_END: {
        struct point end = last_end(layout, 0, false);
        return (struct point){ end.output,
                               align_up(end.address, layout->program->target->format->word_size) };
    }
    case ANCHOR_SECTION_START:
    case ANCHOR_SECTION_END:
        if (!output)
            break;
        return (struct point){ output,
                               output->address + (anchor->kind == ANCHOR_SECTION_END ? output->size : 0) };
    case ANCHOR_TLS_BASE:
        /* In a program, offsets from the module's base have been relaxed to offsets from the thread pointer.
         */
        FOR_EACH(segment, &layout->segments) {
            if (segment->header.type == PT_TLS)
                return (struct point){ segment->sections.items[0], is_executable(layout->program->options)
                                                                       ? layout->thread_pointer
                                                                       : layout->tls.address };
        }
        break;
    default:
        break;
    }
    return image_start(layout);
}

/* True if that changes it. */
static bool set_anchor(struct layout *layout, uint32_t index, struct point point)
{
    struct elf_symbol *record = &layout->program->internal_symbols.items[index];
    bool changed = record->value != point.address;
    record->value = point.address;
    layout->anchor_outputs[index] = point.output;
    return changed;
}

struct assigner {
    struct layout *layout;
    bool *assigned; /* By anchor, in this pass. */
};

static const struct symbol *current_meaning(const struct assigner *assigner, const char *name)
{
    const struct program *program = assigner->layout->program;
    const struct symbol *symbol = &program->symbols[find_symbol(program, name)];
    if (symbol->strength != STRENGTH_LINKER || assigner->assigned[symbol->index])
        return symbol;
    const struct anchor *anchor = &program->anchors.items[symbol->index];
    return anchor->kind == ANCHOR_ASSIGNMENT && is_defined_here(&anchor->overridden) ? &anchor->overridden
                                                                                     : symbol;
}

static bool find_value(void *context, const char *name, struct script_value *value)
{
    const struct assigner *assigner = context;
    const struct symbol *symbol = current_meaning(assigner, name);
    uint64_t address;
    if (!is_defined_here(symbol) || compute_address(assigner->layout, symbol, 0, &address) != REACHED)
        return false;
    const struct output_section *output = output_of_symbol(assigner->layout, symbol);
    *value = (struct script_value){ output ? VALUE_RELATIVE : VALUE_ABSOLUTE,
                                    address - (output ? output->address : 0), output };
    return true;
}

static bool is_defined(void *context, const char *name)
{
    const struct assigner *assigner = context;
    const struct symbol *symbol = current_meaning(assigner, name);
    return is_defined_by_input(assigner->layout->program, name)
           || (symbol->strength == STRENGTH_LINKER && assigner->assigned[symbol->index]);
}

static const void *find_section(void *context, const char *name)
{
    return find_output(((struct assigner *)context)->layout, name);
}

static struct section_extent extent_of(void *context, const void *section)
{
    (void)context;
    const struct output_section *output = section;
    return (struct section_extent){ output->address, output->load_address, output->size, output->alignment };
}

static bool find_region(void *context, const char *name, uint64_t *origin, uint64_t *length)
{
    (void)context, (void)name;
    *origin = *length = 0;
    return false;
}

static bool find_segment_start(void *context, const char *name, uint64_t *address)
{
    const struct layout *layout = ((struct assigner *)context)->layout;
    *address = layout->image_base;
    return layout->program->options->image_base.given && text_equals(name, "text-segment");
}

static uint64_t headers_size(void *context)
{
    return size_of_headers(((struct assigner *)context)->layout);
}

static uint64_t data_segment_align(void *context, uint64_t dot, uint64_t max_page_size,
                                   uint64_t common_page_size)
{
    (void)context, (void)common_page_size;
    return align_up(dot, max_page_size) + dot % max_page_size;
}

static uint64_t data_segment_relro_end(void *context, uint64_t offset, uint64_t address)
{
    (void)context, (void)offset;
    return address;
}

static void data_segment_end(void *context, uint64_t address)
{
    (void)context, (void)address;
}

static const struct script_queries queries = {
    find_value,       is_defined,         find_section,
    extent_of,        find_region,        find_segment_start,
    headers_size,     data_segment_align, data_segment_relro_end,
    data_segment_end,
};

/* True if any value changed. */
static bool run_assignments(struct layout *layout, bool final_pass)
{
    const struct program *program = layout->program;
    struct assigner assigner = { layout, NEW_ARRAY(bool, program->anchors.count) };
    struct evaluation evaluation = {
        .queries = &queries,
        .context = &assigner,
        .max_page_size = layout->max_page_size,
        .common_page_size = layout->common_page_size,
        .final_pass = final_pass,
    };
    bool changed = false;
    FOR_EACH(statement, &program->inputs->script.statements) {
        const struct assignment *assignment = &statement->assignment;
        if (statement->kind == STATEMENT_ASSERT)
            evaluate(&evaluation, statement->assertion);
        if (statement->kind != STATEMENT_ASSIGNMENT || !assignment->symbol
            || !assignment_is_active(program, assignment))
            continue;
        struct script_value value = evaluate_symbol_value(&evaluation, assignment->value);
        const struct output_section *output = value.section;
        uint32_t index = program->symbols[find_symbol(program, assignment->symbol)].index;
        changed |=
            set_anchor(layout, index, (struct point){ output, value.value + (output ? output->address : 0) });
        assigner.assigned[index] = true;
    }
    return changed;
}

void place_anchors(struct layout *layout)
{
    const struct program *program = layout->program;
    layout->anchor_outputs = NEW_ARRAY(const struct output_section *, program->anchors.count);
    for (uint32_t i = 0; i < program->anchors.count; i++) {
        const struct anchor *anchor = &program->anchors.items[i];
        if (anchor->kind != ANCHOR_NONE && anchor->kind != ANCHOR_ASSIGNMENT)
            set_anchor(layout, i, anchor_point(layout, anchor));
    }
    /* An assignment may use a symbol that a later one defines. */
    for (unsigned pass = 0; pass < MAX_PASSES && run_assignments(layout, false); pass++)
        continue;
    run_assignments(layout, true);
}
