/* The loops over relocations are templates, made once for each byte order. */
#include "relocate/apply.h"

#include "relocate/complaints.h"
#include "relocate/fields.h"
#include "sections/relocations.h"

enum {
    DEBUG_BATCH = 128,
    FIRST_DEBUG_BATCH = 16,
};

struct patcher {
    const struct relocator *relocator;
    const struct program *program;
    const struct layout *layout;
    const struct input_section *section;
    uint32_t id;
    const uint32_t *symbol_ids;
    struct code_site site;
    /* Where input offset zero would be, in the buffer and in memory. */
    uint8_t *bytes;
    uint64_t address;
    uint64_t input_size;
    unsigned unused_bits; /* Of a 64-bit value, on a 32-bit target. */
};

static struct reference reference_of(const struct patcher *patcher, const struct elf_relocation *relocation)
{
    return (struct reference){ patcher->id, patcher->symbol_ids[relocation_symbol(relocation)],
                               relocation->offset };
}

SPECIALIZED void write_field(const struct patcher *patcher, const struct elf_relocation *relocation,
                             const struct howto *howto, uint64_t offset, uint64_t value, bool big_endian)
{
    if (UNLIKELY(!range_fits(offset, howto->size, patcher->input_size))) {
        complain(patcher->program, reference_of(patcher, relocation), howto, "lies outside its section");
        return;
    }
    int64_t stored = value_for_field(howto, relocation->info, value, patcher->unused_bits);
    if (UNLIKELY(!fits_field(howto, stored)))
        report_overflow(patcher->program, reference_of(patcher, relocation), howto, stored);
    store_field(howto, patcher->bytes + offset, stored, big_endian);
}

static uint64_t origin_of(const struct patcher *patcher, const struct howto *howto, uint64_t offset)
{
    if (howto->origin == FROM_ZERO)
        return 0;
    return howto->origin == FROM_PLACE ? patcher->address + offset : patcher->relocator->slots->plt.got_base;
}

/* False if the relocation cannot be applied, and has been reported. */
static bool check_reach(const struct patcher *patcher, const struct elf_relocation *relocation,
                        const struct howto *howto, enum reach reach)
{
    if (reach == REACHED_OUTSIDE)
        complain(patcher->program, reference_of(patcher, relocation), howto,
                 "points outside a section of merged strings or constants");
    return reach != REACHED_OUTSIDE;
}

/* What a field holds when the loader is to compute it: the addend, if the relocation has no room for one. */
static uint64_t value_for_loader(const struct patcher *patcher, const struct fixup *fixup, uint32_t id)
{
    if (!patcher->program->target->has_implicit_addends)
        return 0;
    struct dynamic_relocation relocation;
    describe_for_loader(&relocation, patcher->relocator->rules, fixup, id, 0);
    if (patcher->program->symbols[id].flags & SYMBOL_PREEMPTIBLE)
        return relocation.addend;
    return term_value(patcher->relocator->slots, relocation.term, id, relocation.addend);
}

/* Returns how many relocations that dealt with. */
static size_t apply_unusual(struct patcher *patcher, const struct elf_relocation *relocation,
                            const struct howto *howto, uint32_t id)
{
    const struct relocation_rules *rules = patcher->relocator->rules;
    const struct symbol *symbol = &patcher->program->symbols[id];
    struct fixup fixup = { howto, relocation->offset, relocation->addend, 1 };
    patcher->site.relocation = relocation;
    if (may_be_rewritten(howto, symbol))
        relax_fixup(rules, &patcher->site, symbol, &fixup);
    howto = fixup.howto;
    uint64_t value = 0;
    if (howto->term == TERM_NONE || (symbol->flags & SYMBOL_DISCARDED))
        return fixup.consumed;
    bool chooses_piece = (symbol->flags & SYMBOL_IN_PIECES) && howto->term == TERM_SYMBOL
                         && patcher->layout->symbol_addresses[id] == NO_FIXED_ADDRESS;
    if (chooses_piece
        && !check_reach(
            patcher, relocation, howto,
            referenced_address(patcher->layout, patcher->section, howto, symbol, fixup.addend, &value)))
        return fixup.consumed;

    enum action action = choose_action(rules, howto, symbol, patcher->section->flags & SHF_WRITE);
    if (action == ACTION_LOADER)
        value = value_for_loader(patcher, &fixup, id);
    else if ((action == ACTION_RELATIVE || action == ACTION_INDIRECT) && rules->target->loader_adds_to_field)
        value = 0;
    else if (action == ACTION_CONSTANT)
        value =
            symbol_offset(patcher->program, symbol) + fixup.addend - origin_of(patcher, howto, fixup.offset);
    else if (chooses_piece)
        value -= origin_of(patcher, howto, fixup.offset);
    else
        value = term_value(patcher->relocator->slots, howto->term, id, fixup.addend)
                - origin_of(patcher, howto, fixup.offset);
    /* A call to an undefined weak function is never made, so it need not reach. */
    if (UNLIKELY(symbol->strength == STRENGTH_UNDEFINED) && howto->term == TERM_PLT
        && howto->origin == FROM_PLACE && !fits_field(howto, (int64_t)value))
        value = 0;
    write_field(patcher, relocation, howto, fixup.offset, value, rules->target->format->big_endian);
    return fixup.consumed;
}

SPECIALIZED void apply_allocated(struct patcher *patcher, const struct elf_relocation *relocations,
                                 size_t count, bool big_endian)
{
    const struct relocation_rules *rules = patcher->relocator->rules;
    const struct target *target = rules->target;
    const struct symbol *symbols = patcher->program->symbols;
    const uint64_t *addresses = patcher->layout->symbol_addresses;
    const uint32_t *ids = patcher->symbol_ids;
    patcher->site.relocations_end = relocations + count;
    for (size_t i = 0; i < count; i++) {
        uint32_t id = ids[relocation_symbol(&relocations[i])];
        __builtin_prefetch(&symbols[id]);
        __builtin_prefetch(&addresses[id]);
    }
    for (size_t i = 0; i < count;) {
        const struct elf_relocation *relocation = &relocations[i];
        const struct howto *howto = howto_of(target, relocation->info);
        uint32_t id = ids[relocation_symbol(relocation)];
        enum action action = usual_action(rules, howto, &symbols[id]);
        bool is_plain = action == ACTION_NONE || (action == ACTION_RELATIVE && !target->loader_adds_to_field);
        if (LIKELY(is_plain && addresses[id] != NO_FIXED_ADDRESS)) {
            uint64_t origin = howto->origin == FROM_PLACE ? patcher->address + relocation->offset : 0;
            write_field(patcher, relocation, howto, relocation->offset,
                        addresses[id] + relocation->addend - origin, big_endian);
            i++;
        } else {
            i += apply_unusual(patcher, relocation, howto, id);
        }
    }
}

/* Only one function may claim an address; but the lines of all stay, so that breakpoints on them work. */
static bool hides_folded_code(const struct patcher *patcher)
{
    enum family family = patcher->section->family;
    return patcher->layout->liveness->folded_into && family > FAMILY_COMMENT && family != FAMILY_DEBUG_LINE;
}

static void apply_unusual_unallocated(const struct patcher *patcher, const struct elf_relocation *relocation,
                                      const struct howto *howto, uint32_t id)
{
    if (howto->term == TERM_NONE)
        return;
    if (howto->term == TERM_UNSUPPORTED) {
        report_unsupported(patcher->program, reference_of(patcher, relocation), relocation->info);
        return;
    }
    const uint32_t without_slots = 1 << TERM_SYMBOL | 1 << TERM_PLT | 1 << TERM_GOT_BASE | 1 << TERM_SIZE
                                   | 1 << TERM_MODULE_OFFSET | 1 << TERM_THREAD_OFFSET
                                   | 1 << TERM_NEGATED_THREAD_OFFSET;
    if (!(without_slots >> howto->term & 1)) {
        complain(patcher->program, reference_of(patcher, relocation), howto,
                 "cannot be used in a section that is not loaded");
        return;
    }
    uint64_t value;
    enum reach reach = symbol_address(patcher->layout, id, relocation->addend, &value);
    if (!check_reach(patcher, relocation, howto, reach))
        return;
    const struct symbol *symbol = &patcher->program->symbols[id];
    bool lacks_offset = howto->term == TERM_MODULE_OFFSET && !is_defined_here(symbol);
    bool is_hidden = hides_folded_code(patcher) && (symbol->flags & SYMBOL_FOLDED)
                     && (patcher->program->sections[symbol->section].flags & SHF_EXECINSTR);
    if (reach == REACHED && !lacks_offset && !is_hidden)
        value = term_value(patcher->relocator->slots, howto->term, id, relocation->addend)
                - origin_of(patcher, howto, relocation->offset);
    else
        value = tombstone(patcher->section);
    write_field(patcher, relocation, howto, relocation->offset, value,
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
    bool fills_word = howto->size == 4 && !howto->shift && !howto->mask && !howto->adjust;
    if (!strings || !fills_word || (usual->strings && usual->strings->input_size >= strings->input_size))
        return;
    *usual = (struct string_references){ relocation->info, strings };
    if (is_worth_prefetching(strings, patcher->section->relocation_count))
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
SPECIALIZED bool apply_other_unallocated(const struct patcher *patcher, struct string_references *usual,
                                         const struct relocation_batch *batch, bool big_endian)
{
    const struct program *program = patcher->program;
    const uint32_t symbol_count = object_of(program, patcher->section)->source->table.count;
    const bool hides_folded = hides_folded_code(patcher);
    for (size_t i = 0; i < batch->count; i++) {
        const struct elf_relocation *relocation = batch->items[i];
        if (UNLIKELY(relocation_symbol(relocation) >= symbol_count)) {
            report_bad_symbol_index(object_of(program, patcher->section), patcher->section, relocation);
            return false;
        }
        const struct howto *howto = howto_of(program->target, relocation->info);
        uint32_t id = patcher->symbol_ids[relocation_symbol(relocation)];
        uint64_t value = patcher->layout->symbol_addresses[id];
        if (LIKELY(value != NO_FIXED_ADDRESS && is_plain_address(howto)
                   && !(hides_folded && (program->symbols[id].flags & SYMBOL_FOLDED)))) {
            write_field(patcher, relocation, howto, relocation->offset, value + relocation->addend,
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
SPECIALIZED void apply_unallocated(const struct patcher *patcher, const struct elf_relocation *relocations,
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

SPECIALIZED void apply_to_frames(struct patcher *patcher, uint8_t *to, bool big_endian)
{
    const struct linked_object *object = object_of(patcher->program, patcher->section);
    const struct frame_section *section = patcher->section->frames;
    const struct record_place *places = patcher->relocator->unwind->objects[object->rank].places;
    patcher->input_size = section->input_size;
    for (uint32_t i = section->first_record; i < section->first_record + section->record_count; i++) {
        const struct frame_record *record = &object->frames.items[i];
        if (places[i].offset == RECORD_DROPPED)
            continue;
        patcher->bytes = to - (record->offset - places[i].offset);
        patcher->address =
            patcher->layout->section_addresses[patcher->id] - (record->offset - places[i].offset);
        const struct elf_relocation *relocations = frame_relocations(patcher->program->sections, record);
        uint32_t done = record->points_by_distance;
        if (done) {
            uint64_t distance =
                function_address(patcher->layout, record) - (patcher->address + relocations->offset);
            write_field(patcher, relocations, howto_of(patcher->program->target, relocations->info),
                        relocations->offset, distance, big_endian);
        }
        if (done < record->relocation_count)
            apply_allocated(patcher, relocations + done, record->relocation_count - done, big_endian);
    }
}

SPECIALIZED void apply_all(struct patcher *patcher, const struct elf_relocation *relocations, size_t count,
                           bool big_endian)
{
    const struct input_section *section = patcher->section;
    if (section->kind == SECTION_FRAMES)
        apply_to_frames(patcher, patcher->bytes, big_endian);
    else if (is_allocated(section))
        apply_allocated(patcher, relocations, count, big_endian);
    else
        apply_unallocated(patcher, relocations, count, big_endian);
    if (patcher->program->target->finish_code && patcher->site.is_code && is_allocated(section)) {
        patcher->site.relocation = relocations;
        patcher->program->target->finish_code(&patcher->site);
    }
}

void relocate_section(const struct relocator *relocator, uint32_t id, struct section_slice slice, uint8_t *to)
{
    struct scratch *scratch = &relocator->scratches[thread_number()].relocations;
    const struct layout *layout = relocator->slots->layout;
    const struct program *program = layout->program;
    const struct input_section *section = &program->sections[id];
    if (program->options->kind == OUTPUT_RELOCATABLE) {
        rebase_implicit_addends(relocator->kept, id, to);
        return;
    }
    struct patcher patcher = {
        .relocator = relocator,
        .program = program,
        .layout = layout,
        .section = section,
        .id = id,
        .symbol_ids = object_of(program, section)->source->symbol_ids,
        .site = make_code_site(relocator->rules, section),
        .bytes = to - slice.offset,
        .address = layout->section_addresses[id],
        .input_size = section->size,
        .unused_bits = 64 - 8 * program->target->format->word_size,
    };
    patcher.site.output = patcher.bytes;
    const struct elf_relocation *relocations = some_relocations_of(
        section, program->target, slice.first_relocation, slice.relocation_count, scratch);
    if (program->target->format->big_endian)
        apply_all(&patcher, relocations, slice.relocation_count, true);
    else
        apply_all(&patcher, relocations, slice.relocation_count, false);
}
