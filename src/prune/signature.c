#include "prune/signature.h"

#include "sections/frames.h"
#include "sections/pieces.h"
#include "sections/relocations.h"

enum target_kind {
    TARGET_SYMBOL,
    TARGET_PIECE,
    TARGET_SECTION,
    TARGET_SELF,
};

static void add_target(struct signature *signature, enum target_kind kind, uint32_t identity, uint64_t offset,
                       int64_t addend)
{
    PUSH(&signature->words, (uint64_t)kind << 32 | identity);
    PUSH(&signature->words, offset);
    PUSH(&signature->words, addend);
}

static void add_relocation(struct signature *signature, const struct program *program,
                           const struct object *object, const struct elf_relocation *relocation,
                           uint64_t start)
{
    uint32_t id = object->symbol_ids[relocation_symbol(relocation)];
    const struct symbol *symbol = &program->symbols[id];
    PUSH(&signature->words, relocation->offset - start);
    PUSH(&signature->words, ELF64_R_TYPE(relocation->info));
    bool only_address_counts = howto_of(program->target, relocation->info)->term != TERM_SIZE;
    /* The offsets of linker-defined symbols are not known yet. */
    bool has_offset = symbol->section && symbol->strength != STRENGTH_LINKER;
    if (!has_offset || (symbol->flags & (SYMBOL_PREEMPTIBLE | SYMBOL_IFUNC)) || !only_address_counts) {
        add_target(signature, TARGET_SYMBOL, id, 0, relocation->addend);
    } else if (symbol->flags & SYMBOL_MERGED) {
        struct chosen_offset chosen = choose_offset(program, symbol, relocation->addend);
        struct piece piece = piece_at(program->sections[symbol->section].merged, chosen.offset);
        add_target(signature, TARGET_PIECE, piece.string, chosen.offset - piece.start, chosen.distance);
    } else {
        add_target(signature, TARGET_SECTION, 0, symbol_offset(program, symbol), relocation->addend);
        PUSH(&signature->targets, symbol->section);
    }
}

/* Adds a CIE or FDE, without its padding or its CIE pointer, which depends on where the record lies. */
static void add_record(struct signature *signature, const struct program *program,
                       const struct object *object, const struct frame_record *record)
{
    const uint8_t *bytes =
        program->sections[record->section].contents + record->offset + FRAME_ADDRESS_OFFSET;
    size_t size = record->size - FRAME_ADDRESS_OFFSET;
    while (size > 0 && bytes[size - 1] == 0)
        size--;
    size_t word_count = divide_rounding_up(size, sizeof(uint64_t));
    PUSH(&signature->words, size);
    PUSH(&signature->words, record->relocation_count);
    RESERVE(&signature->words, signature->words.count + word_count + 1);
    uint64_t *words = memset(signature->words.items + signature->words.count, 0, word_count * sizeof *words);
    memcpy(words, bytes, size);
    signature->words.count += word_count;

    const struct elf_relocation *relocations = frame_relocations(program->sections, record);
    uint32_t done = record->function != 0;
    if (done)
        PUSH(&signature->words, record->function_offset);
    for (uint32_t i = done; i < record->relocation_count; i++)
        add_relocation(signature, program, object, &relocations[i], record->offset);
}

/* A reference to the section itself counts only by its offset. */
static void add_exception_index(struct signature *signature, const struct program *program, uint32_t id,
                                const struct input_section *index)
{
    const struct object *object = object_of(program, index)->source;
    PUSH(&signature->words, index->size);
    PUSH(&signature->words, index->relocation_count);
    for (uint64_t at = 0; index->contents && at + sizeof(uint64_t) <= index->size; at += sizeof(uint64_t))
        PUSH(&signature->words, load(index->contents + at, sizeof(uint64_t), false));
    const struct elf_relocation *first = relocations_of(index, program->target, &signature->relocations);
    for (const struct elf_relocation *next = first; next < first + index->relocation_count; next++) {
        const struct symbol *symbol = &program->symbols[object->symbol_ids[relocation_symbol(next)]];
        if (symbol->section == id)
            add_target(signature, TARGET_SELF, next->offset, symbol_offset(program, symbol), next->addend);
        else
            add_relocation(signature, program, object, next, 0);
    }
}

void describe_for_folding(struct signature *signature, const struct program *program, uint32_t id,
                          const id_vector *fdes)
{
    const struct input_section *section = &program->sections[id];
    const struct linked_object *object = object_of(program, section);
    const struct elf_relocation *relocations =
        relocations_of(section, program->target, &signature->relocations);
    PUSH(&signature->words,
         (uint64_t)section->relocation_count << 32 | (section->flags & (SHF_WRITE | SHF_EXECINSTR)));
    for (size_t i = 0; i < section->relocation_count; i++)
        add_relocation(signature, program, object->source, &relocations[i], 0);
    for (uint32_t next = section->first_dependent; next; next = program->sections[next].next_dependent) {
        if (program->sections[next].kind != SECTION_UNUSED)
            add_exception_index(signature, program, id, &program->sections[next]);
    }
    FOR_EACH(place, fdes) {
        const struct frame_record *fde = &object->frames.items[*place];
        add_record(signature, program, object->source, fde);
        add_record(signature, program, object->source, &object->frames.items[fde->cie]);
    }
}
