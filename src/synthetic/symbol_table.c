/* Sizes and writes .symtab, .strtab and .symtab_shndx. */
#include "synthetic/symbol_table.h"

#include "layout/outputs.h"
#include "symbols/shares.h"
#include "synthetic/symbol_listing.h"
#include "synthetic/symbol_records.h"

static size_t part_count_of(const struct symbol_table_plan *plan)
{
    return 2 * plan->runs_per_side + 2;
}

static bool is_last_part(const struct symbol_table_plan *plan, size_t part)
{
    return part + 1 == part_count_of(plan);
}

struct part_range parts_of_object(const struct symbol_table_plan *plan, uint32_t rank, bool globals)
{
    const struct linked_object *object = &plan->slots->layout->program->objects.items[rank];
    size_t side = 1 + (globals ? plan->runs_per_side : 0);
    return (struct part_range){ side + object->first_share, side + object->end_share };
}

struct part_range parts_of_libraries(const struct symbol_table_plan *plan)
{
    size_t end = part_count_of(plan) - 1;
    return (struct part_range){ end - plan->slots->layout->program->libraries.count, end };
}

static size_t size_of_part(const struct symbol_table_plan *plan, size_t part)
{
    if (part == 0)
        return 1 + plan->sections.count;
    return is_last_part(plan, part) ? plan->processor->symbols.count : plan->runs[part - 1].symbols.count;
}

static struct listed_symbol entry_at(const struct symbol_table_plan *plan, size_t part, size_t place)
{
    if (part > 0 && !is_last_part(plan, part))
        return plan->runs[part - 1].symbols.items[place];
    const char *name = part == 0 ? "" : plan->processor->symbols.items[place].name;
    return (struct listed_symbol){ name, strlen(name), 0 };
}

static struct output_symbol describe_late_local(const struct options *options, const struct late_local *local)
{
    struct output_symbol described = describe_section_symbol(options, local->output);
    described.record.info = ELF64_ST_INFO(STB_LOCAL, local->type);
    described.record.value = local->address;
    described.record.size = local->size;
    return described;
}

static struct output_symbol record_at(const struct symbol_table_plan *plan, size_t part, size_t place)
{
    const struct options *options = plan->slots->layout->program->options;
    if (part == 0)
        return place == 0 ? (struct output_symbol){ 0 }
                          : describe_section_symbol(options, plan->sections.items[place - 1]);
    if (is_last_part(plan, part))
        return (struct output_symbol){ .record = plan->processor->symbols.items[place].record };
    uint32_t id = plan->runs[part - 1].symbols.items[place].id;
    uint32_t symbol_count = plan->slots->layout->program->symbol_count;
    if (UNLIKELY(id >= symbol_count))
        return describe_late_local(options, &plan->late_locals.items[id - symbol_count]);
    if (UNLIKELY(plan->groups) && plan->groups[id]) {
        struct output_symbol signature = describe_section_symbol(options, plan->groups[id]);
        signature.record.info = ELF64_ST_INFO(STB_LOCAL, STT_NOTYPE);
        return signature;
    }
    return describe_symbol(plan->slots, id, false);
}

static void write_records(const void *context, size_t part, uint8_t *to)
{
    const struct symbol_table_plan *plan = context;
    const struct record_form *form = &plan->slots->layout->program->target->format->symbol;
    uint32_t name_offset = plan->name_offsets[part];
    for (size_t i = 0, count = size_of_part(plan, part); i < count; i++) {
        struct elf_symbol record = record_at(plan, part, i).record;
        uint32_t length = entry_at(plan, part, i).length;
        record.name = length ? name_offset : 0;
        name_offset += length + 1;
        to = write_record(form, to, &record);
    }
}

static void write_names(const void *context, size_t part, uint8_t *to)
{
    const struct symbol_table_plan *plan = context;
    for (size_t i = 0, count = size_of_part(plan, part); part > 0 && i < count; i++) {
        struct listed_symbol entry = entry_at(plan, part, i);
        to = (uint8_t *)mempcpy(to, entry.name, entry.length) + 1;
    }
}

static void write_large_indexes(const void *context, size_t part, uint8_t *to)
{
    const struct symbol_table_plan *plan = context;
    for (size_t i = 0, count = size_of_part(plan, part); i < count; i++)
        to = write_number(plan->slots->layout->program->target->format, to, 4,
                          record_at(plan, part, i).section_index);
}

static void measure_parts(struct symbol_table_plan *plan, size_t record_size)
{
    size_t part_count = part_count_of(plan);
    plan->record_offsets = NEW_ARRAY(uint64_t, part_count + 1);
    plan->name_offsets = NEW_ARRAY(uint64_t, part_count + 1);
    for (size_t part = 0; part < part_count; part++) {
        uint64_t count = size_of_part(plan, part);
        uint64_t names_size = part == 0 ? 1 : is_last_part(plan, part) ? 0 : plan->runs[part - 1].names_size;
        for (size_t i = 0; is_last_part(plan, part) && i < count; i++)
            names_size += entry_at(plan, part, i).length + 1;
        plan->record_offsets[part + 1] = plan->record_offsets[part] + count * record_size;
        plan->name_offsets[part + 1] = plan->name_offsets[part] + names_size;
    }
    if (plan->name_offsets[part_count] > UINT32_MAX)
        fatal("the names of the symbols take more than 4 GiB\n  hint: link with -x or -s");
}

static bool has_section_symbol(const void *unused, const struct output_section *output)
{
    (void)unused;
    return !output->omitted && output->type != SHT_GROUP && !output->generator;
}

static void number_section_symbols(void *context, size_t begin, size_t end)
{
    const struct symbol_table_plan *plan = context;
    for (size_t i = begin; i < end; i++)
        plan->section_symbols[plan->sections.items[i]->index] = i + 1;
}

static void list_section_symbols(struct symbol_table_plan *plan, const struct layout *layout)
{
    plan->section_symbols = NEW_ARRAY(uint32_t, layout->header_count);
    plan->sections = select_outputs(layout, has_section_symbol, NULL);
    parallel_for_ranges(plan->sections.count, OUTPUTS_PER_TASK, number_section_symbols, plan);
}

static void number_run(void *context, size_t number)
{
    const struct symbol_table_plan *plan = context;
    uint32_t index = plan->record_offsets[1 + number] / plan->output->entry_size;
    FOR_EACH(symbol, &plan->runs[number].symbols) {
        if (symbol->id < plan->slots->layout->program->symbol_count)
            plan->indexes[symbol->id] = index;
        index++;
    }
}

static const struct generator *generate_large_indexes(const struct symbol_table_plan *plan)
{
    size_t part_count = part_count_of(plan);
    uint64_t *offsets = NEW_ARRAY(uint64_t, part_count + 1);
    for (size_t part = 0; part <= part_count; part++)
        offsets[part] = plan->record_offsets[part] / plan->output->entry_size * 4;
    return generate_parts(write_large_indexes, plan, part_count, offsets);
}

void resize_symbol_table(struct symbol_table_plan *plan)
{
    const struct elf_format *format = plan->slots->layout->program->target->format;
    struct output_section *symbols = plan->output;
    measure_parts(plan, format->symbol.size);
    symbols->info = plan->record_offsets[1 + plan->runs_per_side] / format->symbol.size;
    symbols->generator = generate_parts(write_records, plan, part_count_of(plan), plan->record_offsets);
    plan->names->generator = generate_parts(write_names, plan, part_count_of(plan), plan->name_offsets);
    if (plan->large_indexes)
        plan->large_indexes->generator = generate_large_indexes(plan);
    if (!plan->indexes)
        return;
    if (format->word_size == 4 && generated_size(symbols->generator) / symbols->entry_size > 1 << 24)
        fatal("the relocations of a 32-bit file cannot refer to more than %d symbols", 1 << 24);
    parallel_for(2 * plan->runs_per_side, number_run, plan);
}

void add_late_local(struct symbol_table_plan *plan, struct late_local local)
{
    const struct program *program = plan->slots->layout->program;
    size_t length = strlen(local.name);
    if (!plan->output || program->options->discard == DISCARD_LOCALS || program->options->strip == STRIP_ALL
        || (plan->retained && !symbol_list_contains(plan->retained, local.name, length)))
        return;
    struct symbol_run *run = &plan->runs[program->objects.items[INTERNAL_OBJECT].first_share];
    PUSH(&run->symbols,
         (struct listed_symbol){ local.name, length, program->symbol_count + plan->late_locals.count });
    run->names_size += length + 1;
    PUSH(&plan->late_locals, local);
}

void plan_symbol_table(struct symbol_table_plan *plan, struct layout *layout, const struct slots *slots,
                       const struct processor_needs *processor)
{
    const struct program *program = layout->program;
    const struct elf_format *format = program->target->format;
    *plan = (struct symbol_table_plan){ .slots = slots,
                                        .processor = processor,
                                        .runs_per_side = share_count(program) + program->libraries.count };
    bool is_referred_to = keeps_relocations(program->options);
    if (program->options->strip == STRIP_ALL && !is_referred_to)
        return;
    if (is_referred_to)
        list_section_symbols(plan, layout);
    list_symbols(plan);

    bool has_large_indexes = layout->header_count >= SHN_LORESERVE;
    plan->output = append_output(layout, ".symtab", SHT_SYMTAB, format->word_size);
    plan->output->entry_size = format->symbol.size;
    if (has_large_indexes) {
        plan->large_indexes = append_output(layout, ".symtab_shndx", SHT_SYMTAB_SHNDX, 4);
        plan->large_indexes->entry_size = 4;
        plan->large_indexes->link = plan->output;
    }
    plan->output->link = plan->names = append_output(layout, ".strtab", SHT_STRTAB, 1);
    if (is_referred_to) {
        plan->groups =
            layout->group_count ? NEW_ARRAY(const struct output_section *, program->symbol_count) : NULL;
        plan->indexes = NEW_ARRAY(uint32_t, program->symbol_count);
    }
    resize_symbol_table(plan);
}
