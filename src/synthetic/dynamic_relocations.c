/* Sizes and writes the dynamic relocations, and packs the relative ones for DT_RELR. */
#include "synthetic/dynamic_relocations.h"

#include "synthetic/android_relocations.h"
#include "synthetic/plt.h"

static const struct layout *layout_of(const struct dynamic_relocations *relocations)
{
    return relocations->symbols->slots->layout;
}

static uint64_t address_of(const struct layout *layout, const struct placed_relocation *placed)
{
    /* The scan has already followed the moves of unwind records. */
    return address_at(layout, placed->section, placed->relocation.offset);
}

static struct elf_relocation describe_relocation(const struct dynamic_relocations *relocations,
                                                 const struct placed_relocation *placed)
{
    const struct slots *slots = relocations->symbols->slots;
    const struct dynamic_relocation *relocation = &placed->relocation;
    uint32_t index = loader_index(relocations->symbols, relocation);
    uint32_t type = relocation->type;
    if (relocation->class == CLASS_INDIRECT
        && (needs_of(slots->requests, relocation->symbol) & NEED_CANONICAL_PLT))
        type = slots->layout->program->target->dynamic.relative;
    return (struct elf_relocation){
        .offset = address_of(slots->layout, placed),
        .info = ELF64_R_INFO(index, type),
        .addend = index
                      ? relocation->addend
                      : (int64_t)term_value(slots, relocation->term, relocation->symbol, relocation->addend),
    };
}

static uint64_t unpacked_count(const struct dynamic_relocations *relocations)
{
    return relocations->counts[CLASS_RELATIVE] + relocations->counts[CLASS_SYMBOLIC]
           + relocations->counts[CLASS_INDIRECT];
}

/* Takes up to RECORDS_PER_PART of the relocations that are not packed. */
static void describe_unpacked(const struct dynamic_relocations *relocations, size_t begin, size_t end,
                              struct elf_relocation *to)
{
    struct placed_relocation placed[RECORDS_PER_PART];
    list_in_order(&relocations->order, relocations->counts[CLASS_PACKABLE] + begin, end - begin, placed);
    for (size_t i = 0; i < end - begin; i++)
        prefetch_symbol(layout_of(relocations), placed[i].relocation.symbol);
    for (size_t i = 0; i < end - begin; i++)
        to[i] = describe_relocation(relocations, &placed[i]);
}

static void write_relocations(const void *context, size_t part, uint8_t *to)
{
    const struct dynamic_relocations *relocations = context;
    const struct record_form *form = relocation_form(layout_of(relocations)->program->target);
    size_t begin = part * RECORDS_PER_PART;
    size_t end = MIN(begin + RECORDS_PER_PART, unpacked_count(relocations));
    struct elf_relocation records[RECORDS_PER_PART];
    describe_unpacked(relocations, begin, end, records);
    for (size_t i = 0; i < end - begin; i++)
        to = write_record(form, to, &records[i]);
}

static void write_plt_relocations(const void *context, size_t part, uint8_t *to)
{
    const struct dynamic_symbols *symbols = context;
    const struct slots *slots = symbols->slots;
    const struct target *target = slots->layout->program->target;
    FOR_EACH_RECORD(i, part, (size_t)plt_relocation_count(slots)) {
        uint32_t id = slots->plt_symbols.items[i];
        struct plt_entry entry = target->plt_entry(&slots->plt, i);
        bool is_import = i < slots->plt.import_count;
        struct elf_relocation record = {
            .offset = entry.slot,
            .info = ELF64_R_INFO(is_import ? symbols->indexes[id] : 0, entry.relocation_type),
            .addend = is_import ? entry.addend : (int64_t)slots_of(slots, id)->resolver,
        };
        to = write_record(relocation_form(target), to, &record);
    }
}

static void write_packed_words(const void *context, size_t part, uint8_t *to)
{
    const struct dynamic_relocations *relocations = context;
    const struct layout *layout = layout_of(relocations);
    const struct elf_format *format = layout->program->target->format;
    const uint64_t empty_bitmap = 1; /* Pads a table that has shrunk. */
    FOR_EACH_RECORD(i, part, synthetic_size(layout, SYNTHETIC_RELR) / format->word_size)
        to = write_number(format, to, format->word_size,
                          i < relocations->packed_words.count ? relocations->packed_words.items[i]
                                                              : empty_bitmap);
}

static void size_packed_table(const struct dynamic_relocations *relocations, size_t word_count,
                              struct program *program)
{
    const struct layout *layout = layout_of(relocations);
    unsigned word = layout->program->target->format->word_size;
    fill_with_generator(program, SYNTHETIC_RELR,
                        generate_records(write_packed_words, relocations, word_count, word));
}

static bool has_place(const struct layout *layout, enum synthetic_section section)
{
    const struct output_section *output = output_of(layout, synthetic_id(section));
    return !layout->follows_script || (output && output->description);
}

/* A static program has no use for symbols in its IRELATIVE relocations, but tools want the table to name a
 * symbol table: eu-elflint refuses none, and llvm-strip refuses .symtab. So it gets a .dynsym, unless its
 * script has no place for one. That holds two null symbols, because eu-unstrip always reads the second. */
static void add_empty_symbol_table(const struct layout *layout, struct program *program)
{
    static const uint8_t zeros[2 * sizeof(Elf64_Sym)];
    if (layout->raw_image || !has_place(layout, SYNTHETIC_DYNAMIC_SYMBOLS)
        || !has_place(layout, SYNTHETIC_DYNAMIC_STRINGS))
        return;
    fill_with_bytes(program, SYNTHETIC_DYNAMIC_SYMBOLS, zeros, 2 * program->target->format->symbol.size);
    fill_with_bytes(program, SYNTHETIC_DYNAMIC_STRINGS, zeros, 1);
}

void size_dynamic_relocations(struct dynamic_relocations *relocations, const struct dynamic_symbols *symbols,
                              struct program *program)
{
    *relocations = (struct dynamic_relocations){ .symbols = symbols };
    const struct slots *slots = symbols->slots;
    const struct layout *layout = slots->layout;
    size_t run_count = 0;
    for (unsigned thread = 0; thread < scheduler_thread_count(); thread++)
        run_count += slots->requests->lists[thread].runs.count;
    RESERVE(&relocations->runs, run_count);
    for (unsigned thread = 0; thread < scheduler_thread_count(); thread++) {
        const struct request_list *list = &slots->requests->lists[thread];
        relocations->has_text_relocations |= list->text_relocations;
        relocations->has_static_tls |= list->static_tls;
        FOR_EACH(run, &list->runs) {
            if (!is_live(layout->liveness, run->section))
                continue; /* ICF has folded it since the scan. */
            PUSH(&relocations->runs, *run);
            relocations->counts[run->class] += run->count;
        }
    }
    bool has_ifuncs = relocations->counts[CLASS_INDIRECT] || slots->plt.count > slots->plt.import_count;
    if (program->options->warn_ifunc_text_relocations && relocations->has_text_relocations && has_ifuncs)
        report_warning("the output has both text relocations and IFUNCs, on which glibc before 2.29 crashes");
    const struct target *target = layout->program->target;
    size_t record_size = relocation_form(target)->size;
    if (program->options->packs_for_android) /* pack_android_table lets it grow. */
        fill_with_bytes(program, SYNTHETIC_RELOCATIONS, "", unpacked_count(relocations) > 0);
    else
        fill_with_generator(
            program, SYNTHETIC_RELOCATIONS,
            generate_records(write_relocations, relocations, unpacked_count(relocations), record_size));
    writable_synthetic_section(program, SYNTHETIC_RELOCATIONS)->size +=
        slots->requests->settled_relocation_count * record_size;
    fill_with_generator(
        program, SYNTHETIC_PLT_RELOCATIONS,
        generate_records(write_plt_relocations, symbols, plt_relocation_count(slots), record_size));
    size_packed_table(relocations, relocations->counts[CLASS_PACKABLE] > 0, program);
    if (!layout->program->is_dynamic && slots->plt.count)
        add_empty_symbol_table(layout, program);
    if (!layout->program->is_dynamic)
        set_synthetic_symbol_offset(program,
                                    target->has_implicit_addends ? "__rel_iplt_end" : "__rela_iplt_end",
                                    slots->plt.count * record_size);
}

struct address_list {
    const struct dynamic_relocations *relocations;
    struct keyed *items;
};

static void list_packable(void *context, size_t begin, size_t end)
{
    const struct address_list *list = context;
    struct placed_relocation placed[RECORDS_PER_PART];
    list_in_order(&list->relocations->order, begin, end - begin, placed);
    for (size_t i = begin; i < end; i++)
        list->items[i].key = address_of(layout_of(list->relocations), &placed[i - begin]);
}

/* Whether a bitmap word can cover this distance. A script's SUBALIGN can leave a pointer unaligned. */
static bool is_in_bitmap(uint64_t distance, uint64_t word)
{
    return distance < (8 * word - 1) * word && (distance & (word - 1)) == 0;
}

/* Encodes .relr.dyn. An even word is an address to relocate. An odd word is a bitmap that says which of the
 * following words to relocate too. */
static void pack(struct dynamic_relocations *relocations)
{
    const struct layout *layout = layout_of(relocations);
    const uint64_t word = layout->program->target->format->word_size;
    const uint64_t reach = (8 * word - 1) * word;
    size_t count = relocations->counts[CLASS_PACKABLE];
    struct keyed *addresses = NEW_ARRAY(struct keyed, count);
    parallel_for_ranges(count, RECORDS_PER_PART, list_packable,
                        &(struct address_list){ relocations, addresses });
    addresses = sort_by_key(addresses, count);
    relocations->packed_words.count = 0;
    for (size_t i = 0; i < count;) {
        if (addresses[i].key % 2)
            fatal("a pointer at an odd address cannot be relocated in packed form\n"
                  "  hint: align it, or link with -z nopack-relative-relocs");
        PUSH(&relocations->packed_words, addresses[i].key);
        for (uint64_t base = addresses[i++].key + word;
             i < count && is_in_bitmap(addresses[i].key - base, word); base += reach) {
            uint64_t bitmap = 1;
            for (; i < count && is_in_bitmap(addresses[i].key - base, word); i++)
                bitmap |= 2ULL << (addresses[i].key - base) / word;
            PUSH(&relocations->packed_words, bitmap);
        }
    }
}

bool order_dynamic_relocations(struct dynamic_relocations *relocations, struct program *program)
{
    const struct layout *layout = layout_of(relocations);
    relocations->order = order_runs(&relocations->runs, relocations->symbols);
    pack(relocations);
    /* The table never shrinks, so that repeated placement comes to an end. */
    if (relocations->packed_words.count * layout->program->target->format->word_size
        > synthetic_section(layout, SYNTHETIC_RELR)->size) {
        size_packed_table(relocations, relocations->packed_words.count, program);
        return true;
    }
    return false;
}

static void describe_range(void *context, size_t begin, size_t end)
{
    const struct dynamic_relocations *relocations = context;
    describe_unpacked(relocations, begin, end, relocations->android_records + begin);
}

bool pack_android_table(struct dynamic_relocations *relocations, struct program *program)
{
    size_t count = unpacked_count(relocations);
    if (!program->options->packs_for_android || count == 0)
        return false;
    if (!relocations->android_records)
        relocations->android_records = NEW_ARRAY(struct elf_relocation, count);
    parallel_for_ranges(count, RECORDS_PER_PART, describe_range, relocations);
    byte_vector *table = &relocations->android_table;
    pack_for_android(table, program->target, relocations->android_records, count);
    uint64_t old_size = synthetic_section(layout_of(relocations), SYNTHETIC_RELOCATIONS)->size;
    while (table->count < old_size) /* The loader stops after the last relocation. */
        PUSH(table, 0);
    fill_with_bytes(program, SYNTHETIC_RELOCATIONS, table->items, table->count);
    return table->count > old_size;
}

uint64_t count_relative_relocations(const struct dynamic_relocations *relocations)
{
    return relocations->symbols->slots->requests->settled_relocation_count
           + relocations->counts[CLASS_RELATIVE];
}
