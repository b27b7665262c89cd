/* Copy relocations. A DSO's variable is copied into the program's .bss or RELRO data, and all of its aliases
 * move with it. */
#include "synthetic/copies.h"

#include "symbols/describe.h"

#include <inttypes.h>

static const uint64_t largest_copy = 1ULL << 32;

/* Identifies a variable by its address, so that aliases compare equal. */
struct variable {
    uint64_t library;
    uint64_t address;
};

struct copy {
    struct variable variable;
    uint64_t size;
    struct symbol_slots *largest;
    bool placed;
};

static struct variable variable_of(const struct program *program, const struct symbol *symbol)
{
    return (struct variable){ symbol->file, symbol_record(program, symbol)->value };
}

static struct copy *copy_for(struct string_map *copies, struct variable variable)
{
    struct copy *copy = string_map_find(copies, &variable, sizeof variable);
    if (!copy) {
        copy = copy_of(&(struct copy){ .variable = variable }, sizeof *copy);
        *string_map_slot(copies, &copy->variable, sizeof variable) = copy;
    }
    return copy;
}

/* Whether the symbol may be an alias of a variable at its address. A strong label without a size more likely
 * marks the end of what comes before. */
static bool may_name_variable(const struct elf_symbol *record)
{
    bool is_data = symbol_type(record) <= STT_OBJECT && record->section != SHN_ABS;
    return is_data && (record->size || symbol_binding(record) == STB_WEAK);
}

/* The library's own uses of a protected alias still reach the original, so the variable would split in
 * two. */
static void refuse_protected_alias(const struct program *program, const struct library *library,
                                   uint32_t index)
{
    const struct elf_symbol *record = &library->table.symbols[index];
    if (ELF64_ST_VISIBILITY(record->other) == STV_PROTECTED && !library_symbol_is_read_only(library, index))
        report_error("%s: the program needs a copy of a variable whose other name, '%s', is protected\n"
                     "  hint: compile the program with -fPIC",
                     library->path, readable_name(program, library->symbol_ids[index]));
}

void request_aliases_of_copies(const struct layout *layout, const struct requests *requests)
{
    const struct program *program = layout->program;
    struct string_map copies = { 0 };
    bool *has_copies = NEW_ARRAY(bool, program->libraries.count);
    for (unsigned thread = 0; thread < scheduler_thread_count(); thread++) {
        FOR_EACH(id, &requests->lists[thread].symbols) {
            if (needs_of(requests, *id) & NEED_COPY) {
                copy_for(&copies, variable_of(program, &program->symbols[*id]));
                has_copies[program->symbols[*id].file] = true;
            }
        }
    }
    for (uint32_t rank = 0; rank < program->libraries.count; rank++) {
        const struct library *library = program->libraries.items[rank];
        for (uint32_t i = library->table.first_global; has_copies[rank] && i < library->table.count; i++) {
            const struct elf_symbol *record = &library->table.symbols[i];
            struct variable variable = { rank, record->value };
            if (may_name_variable(record) && library_owns(&program->symbols[library->symbol_ids[i]], rank, i)
                && string_map_find(&copies, &variable, sizeof variable)) {
                refuse_protected_alias(program, library, i);
                request(requests, library->symbol_ids[i], NEED_COPY);
            }
        }
    }
}

/* ELF records no alignment for a symbol, so take the largest that its section and its address both allow. */
static unsigned alignment_log2_of(const struct library *library, const struct elf_symbol *record)
{
    uint64_t bound =
        record->section < library->file.section_count ? library->file.sections[record->section].alignment : 1;
    return __builtin_ctzll(record->value | MAX(bound, 1) | 1U << MAX_ALIGNMENT_LOG2);
}

static void place_copy(struct slots *slots, struct symbol_slots *own, uint64_t size, struct program *program)
{
    const struct symbol *symbol = &program->symbols[own->symbol];
    const struct library *library = program->libraries.items[symbol->file];
    bool read_only = program->options->relro && library_symbol_is_read_only(library, symbol->index);
    own->copy_section = read_only ? SYNTHETIC_READ_ONLY_COPIES : SYNTHETIC_COPIES;
    if (size > largest_copy) {
        report_error("%s: %s is too large to copy into the program: %" PRIu64 " bytes", library->path,
                     readable_name(program, own->symbol), size);
        return;
    }
    if (size == 0)
        report_warning("%s: %s has no size, so nothing is copied into the program", library->path,
                       readable_name(program, own->symbol));

    struct input_section *section = writable_synthetic_section(program, own->copy_section);
    unsigned alignment_log2 = alignment_log2_of(library, symbol_record(program, symbol));
    section->alignment_log2 = MAX(section->alignment_log2, alignment_log2);
    own->copy_offset = align_up(section->size, 1ULL << alignment_log2);
    section->size = own->copy_offset + MAX(size, 1);

    struct request_list *list = own_request_list(slots->requests);
    PUSH(&list->pending, (struct dynamic_relocation){ .offset = own->copy_offset,
                                                      .symbol = own->symbol,
                                                      .type = program->target->dynamic.copy,
                                                      .class = CLASS_SYMBOLIC });
    file_pending_relocations(list, synthetic_id(own->copy_section), 0);
}

/* Chooses the alias that the copy relocation names. The loader copies as many bytes as that symbol has, so
 * the largest wins. Among equals, a name that the program uses is the most likely to stay in later versions
 * of the library. */
static bool is_better_name(const struct program *program, const struct symbol *symbol,
                           const struct copy *copy)
{
    uint64_t size = symbol_record(program, symbol)->size;
    if (size != copy->size)
        return size > copy->size;
    return symbol->flags & ~program->symbols[copy->largest->symbol].flags & SYMBOL_IN_OBJECT;
}

void allocate_copies(struct slots *slots, struct program *program)
{
    struct string_map copies = { 0 };
    VECTOR(struct symbol_slots *) copied = { 0 };
    FOR_EACH(allocation, &slots->allocations) {
        if (allocation->need != NEED_COPY)
            continue;
        struct symbol_slots *own = slots_of(slots, allocation->symbol);
        const struct symbol *symbol = &program->symbols[own->symbol];
        struct copy *copy = copy_for(&copies, variable_of(program, symbol));
        if (!copy->largest || is_better_name(program, symbol, copy)) {
            copy->size = symbol_record(program, symbol)->size;
            copy->largest = own;
        }
        PUSH(&copied, own);
    }
    FOR_EACH(own, &copied) {
        struct copy *copy = copy_for(&copies, variable_of(program, &program->symbols[(*own)->symbol]));
        if (!copy->placed)
            place_copy(slots, copy->largest, copy->size, program);
        copy->placed = true;
        (*own)->copy_section = copy->largest->copy_section;
        (*own)->copy_offset = copy->largest->copy_offset;
    }
}
