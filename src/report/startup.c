#include "report/startup.h"

#include "explain/places.h"
#include "layout/outputs.h"
#include "sections/relocations.h"
#include "symbols/describe.h"
#include "symbols/indirect_libraries.h"

#include <inttypes.h>

static void print_libraries(text_buffer *text, const struct link_results *results)
{
    const struct program *program = results->program;
    print_format(text, "Needed libraries: %zu\n", needed_library_count(program));
    for (uint32_t rank = 0; rank < needed_library_count(program); rank++) {
        const struct library *library = program->libraries.items[rank];
        size_t used = 0;
        bool serves_library = false;
        for (uint32_t i = library->table.first_global; i < library->table.count; i++) {
            uint32_t id = library->symbol_ids[i];
            serves_library |= library_owns(&program->symbols[id], rank, i)
                              && (program->symbols[id].flags & SYMBOL_REQUIRED_BY_LIBRARY);
        }
        for (uint32_t i = 0; i < results->dynamic_symbols->named_count; i++) {
            const struct symbol *symbol = &program->symbols[results->dynamic_symbols->by_name[i].id];
            used += symbol->strength == STRENGTH_SHARED && symbol->file == rank;
        }
        if (used)
            print_format(text, "  %s: %zu symbol%s\n", library->soname, used, used > 1 ? "s" : "");
        else
            print_format(text, "  %s: %s\n", library->soname,
                         serves_library ? "used only by other libraries" : "unused");
    }
}

enum relocation_kind {
    KIND_RELATIVE,
    KIND_PACKED,
    KIND_GOT,
    KIND_POINTER,
    KIND_PLT,
    KIND_COPY,
    KIND_TLS,
    KIND_INDIRECT,
    KIND_COUNT,
};

struct tally {
    uint64_t kinds[KIND_COUNT];
    uint64_t immediate_lookups;
    uint64_t lazy_lookups;
    uint64_t own_lookups;
};

static enum relocation_kind kind_of(const struct target *target, const struct elf_relocation *relocation,
                                    enum synthetic_section table)
{
    const struct dynamic_relocation_types *types = &target->dynamic;
    uint32_t type = ELF64_R_TYPE(relocation->info);
    if (type == types->dtpmod || type == types->dtpoff || type == types->tpoff || type == types->negated_tpoff
        || type == types->tlsdesc)
        return KIND_TLS;
    if (table == SYNTHETIC_PLT_RELOCATIONS)
        return relocation_symbol(relocation) ? KIND_PLT : KIND_INDIRECT;
    if (type == types->relative || type == types->indirect)
        return type == types->relative ? KIND_RELATIVE : KIND_INDIRECT;
    return type == types->got_slot ? KIND_GOT : type == types->copy ? KIND_COPY : KIND_POINTER;
}

/* Counts the records that will really be written. The loader caches its last look-up, so a repeat is free. */
static void count_table(struct tally *tally, const struct link_results *results, enum synthetic_section table)
{
    const struct program *program = results->program;
    const struct dynamic_symbols *symbols = results->dynamic_symbols;
    const struct record_form *form = relocation_form(program->target);
    uint64_t size = synthetic_size(results->layout, table);
    if (size == 0)
        return;
    const struct generator *generator = synthetic_section(results->layout, table)->generator;
    uint8_t *bytes = allocate(size);
    for (size_t part = 0; part < generator->part_count; part++)
        generator->write(generator->context, part, bytes + generator->part_offsets[part]);
    const struct elf_relocation *relocations = read_records(form, bytes, size / form->size);
    bool is_lazy = table == SYNTHETIC_PLT_RELOCATIONS && !program->options->bind_now;
    for (size_t i = 0; i < size / form->size; i++) {
        tally->kinds[kind_of(program->target, &relocations[i], table)]++;
        uint32_t index = relocation_symbol(&relocations[i]);
        if (index < symbols->first_named || !index || (i && index == relocation_symbol(&relocations[i - 1])))
            continue;
        tally->lazy_lookups += is_lazy;
        tally->immediate_lookups += !is_lazy;
        tally->own_lookups += is_defined_here(&program->symbols[symbols->by_index[index]->id]);
    }
}

static void print_count(text_buffer *text, uint64_t count, const char *what)
{
    if (count)
        print_format(text, "  %9" PRIu64 " %s\n", count, what);
}

static void print_relocations(text_buffer *text, const struct link_results *results)
{
    static const char *const names[KIND_COUNT] = {
        [KIND_RELATIVE] = "relative", [KIND_PACKED] = "relative, packed",
        [KIND_GOT] = "GOT slots",     [KIND_POINTER] = "addresses of symbols",
        [KIND_PLT] = "PLT slots",     [KIND_COPY] = "copies of libraries' variables",
        [KIND_TLS] = "thread-local",  [KIND_INDIRECT] = "calls of IFUNC resolvers",
    };
    struct tally tally = { .kinds[KIND_PACKED] = results->dynamic_relocations->counts[CLASS_PACKABLE] };
    count_table(&tally, results, SYNTHETIC_RELOCATIONS);
    count_table(&tally, results, SYNTHETIC_PLT_RELOCATIONS);
    uint64_t total = 0;
    for (enum relocation_kind kind = 0; kind < KIND_COUNT; kind++)
        total += tally.kinds[kind];
    print_format(text, "\nRelocations: %" PRIu64 "%s\n", total,
                 results->dynamic_relocations->has_text_relocations ? ", some in read-only sections" : "");
    for (enum relocation_kind kind = 0; kind < KIND_COUNT; kind++)
        print_count(text, tally.kinds[kind], names[kind]);
    print_format(text, "\nSymbol look-ups: %" PRIu64 "\n", tally.immediate_lookups + tally.lazy_lookups);
    print_count(text, tally.immediate_lookups, "at start-up");
    print_count(text, tally.lazy_lookups, "at the first call");
    print_count(text, tally.own_lookups, "of all these are for the output's own symbols; see -Bsymbolic");
}

struct call_list {
    const struct layout *layout;
    struct place_finder places;
    string_vector lines;
};

static void add_call(struct call_list *list, const char *table, const char *function, const char *file)
{
    PUSH(&list->lines, format_text("  %-14s %s in %s", table, function, file));
}

static void add_function(struct call_list *list, const char *tag, const char *name)
{
    const struct program *program = list->layout->program;
    uint32_t id = find_symbol(program, name);
    const struct symbol *symbol = &program->symbols[id];
    if (is_defined_here(symbol) && symbol_survives(list->layout, symbol))
        add_call(list, tag, readable_name(program, id), owner_name(program, symbol));
}

static const char *name_of_target(const struct call_list *list, const struct linked_object *object,
                                  const struct elf_relocation *relocation)
{
    const struct object *source = object->source;
    uint32_t index = relocation_symbol(relocation);
    if (symbol_type(&source->table.symbols[index]) != STT_SECTION)
        return readable_name(list->layout->program, source->symbol_ids[index]);
    return name_of_place(&list->places, object->rank,
                         elf_symbol_section(&source->file, &source->table, index), relocation->addend);
}

static void add_array(struct call_list *list, const char *name)
{
    const struct program *program = list->layout->program;
    const struct output_section *output = find_output(list->layout, name);
    for (uint32_t member = 0; output && member < output->member_count; member++) {
        const struct input_section *section = &program->sections[output->members[member]];
        const struct linked_object *object = object_of(program, section);
        if (section->kind != SECTION_PLAIN || !is_allocated(section))
            continue;
        const struct elf_relocation *relocations =
            relocations_of(section, program->target, &(struct scratch){ 0 });
        struct keyed *order = NEW_ARRAY(struct keyed, section->relocation_count);
        for (uint32_t i = 0; i < section->relocation_count; i++)
            order[i] = (struct keyed){ relocations[i].offset, i };
        order = sort_by_key(order, section->relocation_count);
        for (uint32_t i = 0; i < section->relocation_count; i++)
            add_call(list, name, name_of_target(list, object, &relocations[order[i].value]),
                     object_name(object->source));
    }
}

static void print_calls(text_buffer *text, const struct layout *layout)
{
    const struct options *options = layout->program->options;
    struct call_list list = { .layout = layout, .places = create_place_finder(layout->program) };
    add_array(&list, ".preinit_array");
    add_function(&list, "-init", options->init);
    add_array(&list, ".init_array");
    print_format(text, "\nInitializers, in running order: %zu\n", list.lines.count);
    FOR_EACH(line, &list.lines)
        print_line(text, *line);

    list.lines.count = 0;
    add_function(&list, "-fini", options->fini);
    add_array(&list, ".fini_array");
    print_format(text, "\nFinalizers, in running order: %zu\n", list.lines.count);
    for (size_t i = list.lines.count; i-- > 0;)
        print_line(text, list.lines.items[i]);
}

void print_startup(struct printer *printer, const struct link_results *results)
{
    if (results->program->options->kind == OUTPUT_RELOCATABLE) {
        print_line(&printer->text, "A relocatable output is not loaded.");
        return;
    }
    print_libraries(&printer->text, results);
    print_relocations(&printer->text, results);
    print_calls(&printer->text, results->layout);
}
