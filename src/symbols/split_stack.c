/* Rewrites the stack check of each -fsplit-stack function that calls ordinary code. */
#include "symbols/split_stack.h"

#include "base/scheduler.h"
#include "base/sort.h"
#include "sections/load.h"
#include "sections/relocations.h"
#include "symbols/describe.h"

struct adjuster {
    const struct program *program;
    const struct linked_object *object;
    /* The symbol indexes of the object's functions, sorted by section and offset. */
    const struct keyed *functions;
    size_t function_count;
    bool *adjusted;         /* Parallel to `functions`. */
    uint32_t small_request; /* The id of __morestack. */
    uint32_t large_request; /* The index of __morestack_non_split in the object's symbol table, or zero. */
};

static void list_functions(struct adjuster *adjuster)
{
    const struct object *source = adjuster->object->source;
    struct keyed *functions = NEW_ARRAY(struct keyed, source->table.count);
    for (uint32_t i = 1; i < source->table.count; i++) {
        const struct elf_symbol *record = &source->table.symbols[i];
        if (symbol_type(record) == STT_FUNC && record->size)
            functions[adjuster->function_count++] = (struct keyed){
                place_key(elf_symbol_section(&source->file, &source->table, i), record->value), i
            };
    }
    adjuster->functions = sort_by_key(functions, adjuster->function_count);
    adjuster->adjusted = NEW_ARRAY(bool, adjuster->function_count + 1);
}

/* Returns the index in `functions` of the function that contains the offset, or `function_count` if none
 * does. */
static size_t function_at(const struct adjuster *adjuster, const struct input_section *section,
                          uint64_t offset)
{
    uint64_t key = place_key(section->index, offset);
    size_t after = count_keys_up_to(adjuster->functions, adjuster->function_count, key);
    if (after == 0)
        return adjuster->function_count;
    const struct keyed *function = &adjuster->functions[after - 1];
    bool holds = function->key >> 32 == section->index
                 && key - function->key < adjuster->object->source->table.symbols[function->value].size;
    return holds ? after - 1 : adjuster->function_count;
}

static bool is_ordinary_function(const struct program *program, uint32_t id)
{
    const struct symbol *symbol = &program->symbols[id];
    if (symbol->type != STT_FUNC && symbol->type != STT_GNU_IFUNC)
        return false;
    if (symbol->strength == STRENGTH_SHARED)
        return true;
    bool is_compiled = is_defined_here(symbol) && symbol->file != INTERNAL_OBJECT;
    return is_compiled && !program->objects.items[symbol->file].splits_stack
           && !strstr(symbol_name(program, id), ".get_pc_thunk.");
}

static void adjust_function(struct adjuster *adjuster, const struct input_section *section, uint8_t *code,
                            size_t function)
{
    const struct program *program = adjuster->program;
    const struct object *source = adjuster->object->source;
    uint32_t index = adjuster->functions[function].value;
    uint64_t start = source->table.symbols[index].value;
    adjuster->adjusted[function] =
        program->target->widen_stack_check
        && program->target->widen_stack_check(code + start, section->size - start,
                                              program->options->split_stack_margin);
    if (!adjuster->adjusted[function] && !adjuster->object->has_unsplit_functions)
        report_error(
            "%s: failed to match the split-stack sequence at the start of %s, which calls code without one",
            describe_place(adjuster->object, section, start), object_symbol_name(source, index));
    else if (adjuster->adjusted[function] && !adjuster->large_request)
        report_error("%s: undefined symbol: __morestack_non_split",
                     describe_place(adjuster->object, section, start));
}

static void adjust_section(struct adjuster *adjuster, struct input_section *section)
{
    const struct object *source = adjuster->object->source;
    struct elf_relocation *relocations = own_relocations(section, adjuster->program->target);
    uint8_t *code = copy_of(section->contents, section->size);
    section->contents = code;
    for (struct elf_relocation *relocation = relocations;
         relocation < relocations + section->relocation_count; relocation++) {
        size_t function = function_at(adjuster, section, relocation->offset);
        if (function < adjuster->function_count && !adjuster->adjusted[function]
            && relocation->offset < section->size && relocation_symbol(relocation) < source->table.count
            && is_ordinary_function(adjuster->program, source->symbol_ids[relocation_symbol(relocation)]))
            adjust_function(adjuster, section, code, function);
    }
    for (struct elf_relocation *relocation = relocations;
         relocation < relocations + section->relocation_count; relocation++) {
        bool asks_for_stack = relocation_symbol(relocation) < source->table.count
                              && source->symbol_ids[relocation_symbol(relocation)] == adjuster->small_request;
        if (asks_for_stack && adjuster->adjusted[function_at(adjuster, section, relocation->offset)])
            relocation->info = ELF64_R_INFO(adjuster->large_request, ELF64_R_TYPE(relocation->info));
    }
}

/* Gives the object one more undefined symbol, and returns its index. */
static uint32_t add_reference(struct object *object, uint32_t id)
{
    uint32_t count = object->table.count++;
    struct elf_symbol *records =
        memcpy(NEW_ARRAY(struct elf_symbol, count + 1), object->table.symbols, count * sizeof *records);
    records[count].info = ELF64_ST_INFO(STB_GLOBAL, STT_NOTYPE);
    object->table.symbols = records;
    object->symbol_ids = memcpy(NEW_ARRAY(uint32_t, count + 1), object->symbol_ids, count * sizeof(uint32_t));
    object->symbol_ids[count] = id;
    return count;
}

static void adjust_object(void *context, size_t rank)
{
    struct program *program = context;
    struct adjuster adjuster = { .program = program,
                                 .object = &program->objects.items[rank],
                                 .small_request = find_symbol(program, "__morestack") };
    if (!adjuster.object->splits_stack)
        return;
    uint32_t large_request = find_symbol(program, "__morestack_non_split");
    list_functions(&adjuster);
    adjuster.large_request = large_request ? add_reference(adjuster.object->source, large_request) : 0;
    for (uint32_t id = adjuster.object->first_section; id < adjuster.object->end_section; id++) {
        struct input_section *section = &WRITABLE(program->sections)[id];
        if (section->kind == SECTION_PLAIN && (section->flags & SHF_EXECINSTR) && section->relocation_count)
            adjust_section(&adjuster, section);
    }
}

void adjust_split_stack_functions(struct program *program)
{
    /* The first object without split stacks, and the first with them. */
    const struct linked_object *examples[2] = { NULL, NULL };
    FOR_EACH(object, &program->objects) {
        if (is_compiled_object(object) && !examples[object->splits_stack])
            examples[object->splits_stack] = object;
    }
    if (!examples[true])
        return;
    if (program->options->kind != OUTPUT_RELOCATABLE)
        parallel_for(program->objects.count, adjust_object, program);
    else if (examples[false])
        report_error("cannot mix split-stack %s and non-split-stack %s under -r",
                     object_name(examples[true]->source), object_name(examples[false]->source));
}
