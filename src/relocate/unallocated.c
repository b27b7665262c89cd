#include "relocate/unallocated.h"

#include "relocate/evaluate.h"
#include "sections/relocations.h"

enum {
    DEBUG_BATCH = 128,
    FIRST_DEBUG_BATCH = 16,
};

/* Only one function may cover an address; but the lines of all stay, so that breakpoints on them work. */
static bool hides_folded_code(const struct patcher *patcher)
{
    enum family family = patcher->cursor.section->family;
    return patcher->layout->liveness->folded_into && is_debug_family(family) && family != FAMILY_DEBUG_LINE;
}

/* The last rule that matches counts. Its value is cut to the field, so that one rule serves every size. */
static uint64_t choose_tombstone(const struct patcher *patcher, const struct howto *howto)
{
    const struct options *options = patcher->program->options;
    const struct input_section *section = patcher->cursor.section;
    for (size_t i = options->tombstones.count; i-- > 0;) {
        const char *name = section_name(object_of(patcher->program, section), section);
        if (glob_matches(options->tombstones.items[i].glob, name, strlen(name)))
            return options->tombstones.items[i].value & (UINT64_MAX >> (64 - 8 * howto->size));
    }
    /* Where code may shrink, a range's length is relocated too. Two zeros would then end the list. */
    if (section->family == FAMILY_DEBUG_ARANGES && patcher->program->target->shrinking)
        return 1;
    return tombstone(section);
}

static void apply_unusual_unallocated(struct patcher *patcher, const struct elf_relocation *relocation,
                                      const struct howto *howto, uint32_t id)
{
    if (howto->term == TERM_NONE)
        return;
    if (howto->term == TERM_UNSUPPORTED) {
        report_unsupported(patcher->program, reference_of(patcher, relocation), relocation->info);
        return;
    }
    if (term_has(howto->term, TERM_NEEDS_SCAN)) {
        complain(patcher->program, reference_of(patcher, relocation), howto,
                 "cannot be used in a section that is not loaded");
        return;
    }
    uint64_t value;
    enum reach reach = symbol_address(patcher->layout, id, relocation->addend, &value);
    if (reach == REACHED_OUTSIDE) {
        report_outside(patcher, relocation, howto);
        return;
    }
    const struct symbol *symbol = &patcher->program->symbols[id];
    bool lacks_offset = howto->term == TERM_DTPOFF && !is_defined_here(symbol);
    bool is_hidden = hides_folded_code(patcher) && (symbol->flags & SYMBOL_FOLDED)
                     && (patcher->program->sections[symbol->section].flags & SHF_EXECINSTR);
    if (reach == REACHED && !lacks_offset && !is_hidden)
        value = evaluate_row(patcher->relocator->slots, howto, id, relocation->addend,
                             patcher->address + relocation->offset);
    else
        value = choose_tombstone(patcher, howto);
    patch_field(patcher, relocation, howto, relocation->offset, value,
                patcher->program->target->format->big_endian);
}

/* What most relocations of debug information are alike in: a word takes the offset of a string. */
struct string_references {
    uint64_t info;
    const struct merged_section *strings; /* NULL until one has been seen. */
};

struct relocation_batch {
    size_t count;
    const struct elf_relocation *items[DEBUG_BATCH];
};

static bool is_plain_address(const struct howto *howto)
{
    return howto->term == TERM_SYMBOL && howto->origin == FROM_ZERO;
}

static void notice_strings(const struct patcher *patcher, struct string_references *usual,
                           const struct elf_relocation *relocation, const struct howto *howto)
{
    const struct symbol *symbol = &patcher->program->symbols[reference_of(patcher, relocation).symbol];
    const struct merged_section *strings = whole_merged_section(patcher->layout, symbol);
    bool fills_word = howto->size == 4 && is_whole_field(howto) && !howto->zero_bits;
    if (!strings || !fills_word || (usual->strings && usual->strings->input_size >= strings->input_size))
        return;
    *usual = (struct string_references){ relocation->info, strings };
    if (is_worth_prefetching(strings, patcher->cursor.section->relocation_count))
        prefetch_pieces(strings);
}

/* Each loop is short, so that the cache misses of many references overlap. Any that turns out to be out of
 * the ordinary joins `others`. */
SPECIALIZED void apply_string_references(const struct patcher *patcher, struct string_references usual,
                                         const struct relocation_batch *batch,
                                         struct relocation_batch *others, bool big_endian)
{
    const struct merged_section strings = *usual.strings;
    const size_t count = batch->count;
    const uint32_t *ids[DEBUG_BATCH];
    uint32_t starts[DEBUG_BATCH];
    uint64_t addresses[DEBUG_BATCH];
    for (size_t i = 0; i < count; i++)
        ids[i] = find_piece(&strings, batch->items[i]->addend, &starts[i]);
    for (size_t i = 0; i < count; i++)
        addresses[i] = patcher->layout->string_addresses[*ids[i]];

    uint8_t *const bytes = patcher->bytes;
    const uint64_t size = patcher->input_size;
    for (size_t i = 0; i < count; i++) {
        const struct elf_relocation *relocation = batch->items[i];
        uint64_t value = addresses[i] + ((uint64_t)relocation->addend - starts[i]);
        if (LIKELY((uint64_t)relocation->addend < strings.input_size && *ids[i] && value <= INT32_MAX
                   && range_fits(relocation->offset, 4, size)))
            store(bytes + relocation->offset, 4, big_endian, value);
        else
            others->items[others->count++] = relocation;
    }
}

/* False after a relocation that makes no sense. */
SPECIALIZED bool apply_other_unallocated(struct patcher *patcher, struct string_references *usual,
                                         const struct relocation_batch *batch, bool big_endian)
{
    const struct program *program = patcher->program;
    const uint32_t symbol_count = object_of(program, patcher->cursor.section)->source->table.count;
    const bool hides_folded = hides_folded_code(patcher);
    for (size_t i = 0; i < batch->count; i++) {
        const struct elf_relocation *relocation = batch->items[i];
        if (UNLIKELY(relocation_symbol(relocation) >= symbol_count)) {
            report_bad_symbol_index(object_of(program, patcher->cursor.section), patcher->cursor.section,
                                    relocation);
            return false;
        }
        const struct howto *howto = howto_of(program->target, relocation->info);
        uint32_t id = patcher->cursor.symbol_ids[relocation_symbol(relocation)];
        uint64_t value = patcher->layout->symbol_addresses[id];
        if (LIKELY(value != NO_FIXED_ADDRESS && is_plain_address(howto)
                   && !(hides_folded && (program->symbols[id].flags & SYMBOL_FOLDED)))) {
            patch_field(patcher, relocation, howto, relocation->offset, value + relocation->addend,
                        big_endian);
            continue;
        }
        if ((program->symbols[id].flags & SYMBOL_MERGED) && is_plain_address(howto))
            notice_strings(patcher, usual, relocation, howto);
        apply_unusual_unallocated(patcher, relocation, howto, id);
    }
    return true;
}

/* Debug information: most of all relocations. Nothing has scanned them, and nearly all are offsets of strings
 * or plain addresses. The two alternate unpredictably, so each batch is first sorted into them. */
SPECIALIZED void apply_in_batches(struct patcher *patcher, const struct elf_relocation *relocations,
                                  size_t count, bool big_endian)
{
    struct string_references usual = { 0 };
    struct relocation_batch to_strings;
    struct relocation_batch others;
    for (size_t next = 0; next < count;) {
        size_t end = MIN(next + (usual.strings ? DEBUG_BATCH : FIRST_DEBUG_BATCH), count);
        size_t string_count = 0;
        size_t other_count = 0;
        for (; next < end; next++) {
            __builtin_prefetch(&relocations[next + DEBUG_BATCH], 0, 0);
            bool is_usual = (usual.strings != NULL) & (relocations[next].info == usual.info);
            to_strings.items[string_count] = others.items[other_count] = &relocations[next];
            string_count += is_usual;
            other_count += !is_usual;
        }
        to_strings.count = string_count;
        others.count = other_count;
        if (string_count)
            apply_string_references(patcher, usual, &to_strings, &others, big_endian);
        if (!apply_other_unallocated(patcher, &usual, &others, big_endian))
            return;
    }
}

void apply_unallocated(struct patcher *patcher, const struct elf_relocation *relocations, size_t count)
{
    if (patcher->program->target->format->big_endian)
        apply_in_batches(patcher, relocations, count, true);
    else
        apply_in_batches(patcher, relocations, count, false);
}
