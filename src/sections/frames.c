/* Splits an input .eh_frame into CIEs and FDEs, and ties each FDE to its function's section. */
#include "sections/frames.h"

#include "base/search.h"
#include "elf/cursor.h"
#include "sections/relocations.h"

enum {
    USUAL_CIE_COUNT = 2
};

struct splitter {
    const struct load_settings *settings;
    struct linked_object *object;
    struct input_section *section;
    uint32_t next_relocation;
    uint32_t latest_cie;
};

static const char *take_relocations(struct splitter *splitter, struct frame_record *record)
{
    const struct elf_relocation *relocations = splitter->section->relocations;
    uint32_t end = record->offset + record->size;
    record->first_relocation = splitter->next_relocation;
    for (; splitter->next_relocation < splitter->section->relocation_count; splitter->next_relocation++) {
        const struct elf_relocation *relocation = &relocations[splitter->next_relocation];
        if (relocation->offset >= end)
            break;
        unsigned size = howto_of(splitter->settings->target, relocation->info)->size;
        if (relocation_symbol(relocation) >= splitter->object->source->table.count)
            return "refers to a symbol that does not exist";
        if (size
            && (relocation->offset < record->offset + FRAME_ADDRESS_OFFSET
                || relocation->offset + size > end))
            return "has a relocation outside its fields";
    }
    record->relocation_count = splitter->next_relocation - record->first_relocation;
    return NULL;
}

static bool find_cie(const struct splitter *splitter, uint32_t offset, struct frame_record *record)
{
    const struct frame_record *records = splitter->object->frames.items;
    uint32_t first = splitter->section->frames->first_record;
    uint32_t end = splitter->object->frames.count;
    uint32_t cie = splitter->latest_cie;
    if (cie >= end || records[cie].offset != offset)
        cie = FIRST_NOT_BEFORE(i, first, end, records[i].offset < offset);
    record->cie = cie;
    return cie < end && records[cie].offset == offset && records[cie].cie == cie;
}

/* Where code may shrink, a length is the difference between the labels of two relocations. */
static bool name_same_place(const struct splitter *splitter, const struct elf_relocation *one,
                            const struct elf_relocation *other)
{
    const struct elf_symbol *symbols = splitter->object->source->table.symbols;
    const struct elf_symbol *end = &symbols[relocation_symbol(one)];
    const struct elf_symbol *start = &symbols[relocation_symbol(other)];
    return end->section == start->section && end->value + one->addend == start->value + other->addend;
}

/* Whether the FDE describes an empty function. That shares its address with the next function, so a search
 * could find its FDE and miss the real one. Leaving it out of the index is not enough, because in a static
 * program libgcc searches the records itself. */
static bool covers_nothing(const struct splitter *splitter, const struct frame_record *record,
                           const struct elf_relocation *first)
{
    const struct target *target = splitter->settings->target;
    unsigned size = howto_of(target, first->info)->size;
    if (!size || FRAME_ADDRESS_OFFSET + 2U * size > record->size)
        return true;
    uint64_t length_offset = first->offset + size;
    bool length_is_relocated = record->relocation_count > 1 && first[1].offset == length_offset;
    if (length_is_relocated)
        return record->relocation_count > 2 && first[2].offset == length_offset
               && name_same_place(splitter, &first[1], &first[2]);
    return read_number(target->format, splitter->section->contents + length_offset, size) == 0;
}

/* Whether the FDE's address is another object's symbol or an absolute address. Assemblers write an absolute
 * address as an addend without a symbol. With neither, the FDE is what "ld -r" left of a dropped function. */
static bool may_be_foreign(const struct splitter *splitter, const struct elf_relocation *first)
{
    const struct symbol_table *table = &splitter->object->source->table;
    uint32_t symbol = relocation_symbol(first);
    if (symbol == 0)
        return first->addend != 0;
    return table->symbols[symbol].section == SHN_ABS
           || (symbol >= table->first_global && table->symbols[symbol].section == SHN_UNDEF);
}

/* The size in bytes of a pointer with this encoding, or zero if it varies. */
static unsigned encoded_size(const struct elf_format *format, unsigned encoding)
{
    const uint8_t sizes[8] = { format->word_size, 0, 2, 4, 8 };
    return sizes[encoding % ARRAY_LENGTH(sizes)];
}

static struct cursor record_body(const struct splitter *splitter, const struct frame_record *record)
{
    return cursor_over(splitter->section->contents + record->offset + FRAME_ADDRESS_OFFSET,
                       record->size - FRAME_ADDRESS_OFFSET, splitter->settings->target->format->big_endian);
}

/* Returns the pointer encoding that the CIE's FDEs use for their function's address. */
static unsigned address_encoding(const struct splitter *splitter, const struct frame_record *cie)
{
    struct cursor body = record_body(splitter, cie);
    cursor_skip(&body, 1);
    const char *letter = cursor_string(&body);
    /* Skip the two alignment factors, the return address register, and the size of the augmentation data. */
    for (int field = 0; field < 4; field++)
        cursor_unsigned(&body);
    for (; *letter && *letter != 'R'; letter++) {
        if (*letter == 'P')
            cursor_skip(&body, encoded_size(splitter->settings->target->format, cursor_number(&body, 1)));
        else if (*letter == 'L')
            cursor_skip(&body, 1);
    }
    return *letter ? cursor_number(&body, 1) : 0;
}

/* Whether an FDE whose address has no relocation holds an absolute address. A relative or zero one is what
 * "ld -r" leaves of a dropped function. */
static bool spells_address(const struct splitter *splitter, const struct frame_record *fde)
{
    unsigned encoding = address_encoding(splitter, &splitter->object->frames.items[fde->cie]);
    unsigned size = encoded_size(splitter->settings->target->format, encoding);
    struct cursor body = record_body(splitter, fde);
    return encoding < ENCODING_FROM_PLACE && size && cursor_number(&body, size);
}

/* An FDE describes its own object's copy of the function, even if another object's definition wins the
 * name. */
static void tie_to_function(const struct splitter *splitter, struct frame_record *record)
{
    const struct object *source = splitter->object->source;
    struct input_section *sections = splitter->settings->sections;
    const struct elf_relocation *first =
        record->relocation_count ? frame_relocations(sections, record) : NULL;
    if (UNLIKELY(!first || first->offset != record->offset + FRAME_ADDRESS_OFFSET)) {
        if (spells_address(splitter, record)) {
            record->function = record->section;
            record->is_unindexed = splitter->section->frames->has_foreign_records = true;
        }
        return;
    }
    uint32_t index = elf_symbol_section(&source->file, &source->table, relocation_symbol(first));
    if (index >= source->file.section_count || covers_nothing(splitter, record, first))
        return;
    if (UNLIKELY(index == 0) && may_be_foreign(splitter, first)) {
        record->is_foreign = splitter->section->frames->has_foreign_records = true;
        return;
    }
    struct input_section *function = &sections[splitter->object->section_ids[index]];
    if (function->kind != SECTION_PLAIN || function->family == FAMILY_EH_FRAME)
        return;
    set_function(record, howto_of(splitter->settings->target, first->info), function - sections,
                 source->table.symbols[relocation_symbol(first)].value + first->addend);
    if (record->relocation_count > 1 || splitter->object->frames.items[record->cie].relocation_count) {
        record->next_for_function = function->first_frame;
        function->first_frame = splitter->object->frames.count + 1;
    }
}

static const char *add_record(struct splitter *splitter, struct frame_record record)
{
    const struct input_section *section = splitter->section;
    if (record.size < FRAME_ADDRESS_OFFSET || !range_fits(record.offset, record.size, section->size))
        return "has an impossible length";
    const char *problem = take_relocations(splitter, &record);
    if (problem)
        return problem;
    uint32_t pointer_offset = record.offset + FRAME_CIE_POINTER_OFFSET;
    uint32_t distance =
        read_number(splitter->settings->target->format, section->contents + pointer_offset, 4);
    if (distance == 0)
        record.cie = splitter->object->frames.count;
    else if (distance <= pointer_offset && find_cie(splitter, pointer_offset - distance, &record))
        tie_to_function(splitter, &record);
    else
        return "points at no CIE";
    splitter->latest_cie = record.cie;
    if (record.function || record.is_foreign || distance == 0)
        PUSH(&splitter->object->frames, record);
    return NULL;
}

static bool holds_only_zeros(const struct input_section *section)
{
    return section->size && !section->contents[0]
           && memcmp(section->contents, section->contents + 1, section->size - 1) == 0;
}

/* Only CIEs and the FDEs of linked sections are listed, and each such FDE has a relocation against its
 * section. */
static size_t estimate_record_count(const struct linked_object *object, const struct input_section *section)
{
    const struct object *source = object->source;
    const struct elf_relocation *relocations = section->relocations;
    size_t count = USUAL_CIE_COUNT;
    for (size_t i = 0; i < section->relocation_count; i++) {
        uint32_t symbol = relocation_symbol(&relocations[i]);
        uint32_t index =
            symbol < source->table.count ? elf_symbol_section(&source->file, &source->table, symbol) : 0;
        count += index < source->file.section_count && object->section_ids[index];
    }
    return count;
}

const char *split_frames(const struct load_settings *settings, struct linked_object *object, uint32_t id)
{
    struct input_section *section = &settings->sections[id];
    if (section->size > INT32_MAX)
        return "it is larger than 2 GiB";
    /* Keep such a section as it is: its relocations belong to no record, and only the next link can say what
     * they are for. */
    if (settings->options->kind == OUTPUT_RELOCATABLE && section->relocation_count
        && holds_only_zeros(section))
        return NULL;
    sort_relocations(section, settings->target);
    RESERVE(&object->frames, object->frames.count + estimate_record_count(object, section));
    PUSH(&object->frame_sections, id);
    section->kind = SECTION_FRAMES;
    section->frames = NEW(struct frame_section);
    *section->frames =
        (struct frame_section){ .first_record = object->frames.count, .input_size = section->size };

    struct splitter splitter = { settings, object, section, .latest_cie = UINT32_MAX };
    for (uint32_t offset = 0, size; offset < section->size; offset += size) {
        if (section->size - offset < 4)
            return "it ends in the middle of a record";
        uint32_t length = read_number(settings->target->format, section->contents + offset, 4);
        if (length == UINT32_MAX)
            return format_text("the record at offset 0x%x has a 64-bit length, which libgcc cannot unwind",
                               offset);
        size = length + 4;
        section->frames->terminated = length == 0;
        const char *problem = NULL;
        if (length)
            problem =
                add_record(&splitter, (struct frame_record){ .section = id, .offset = offset, .size = size });
        if (problem)
            return format_text("the record at offset 0x%x %s", offset, problem);
    }
    section->frames->record_count = object->frames.count - section->frames->first_record;
    return NULL;
}

uint64_t offset_among_frames(const struct linked_object *object, const struct input_section *section,
                             uint64_t offset)
{
    const struct frame_section *frames = section->frames;
    if ((int64_t)offset < 0)
        return offset;
    if (offset >= frames->input_size)
        return section->size + (offset - frames->input_size);
    const struct frame_record *records = object->frames.items;
    uint32_t end = frames->first_record + frames->record_count;
    uint32_t found =
        FIRST_NOT_BEFORE(i, frames->first_record, end, records[i].offset + records[i].size <= offset);
    if (found == end)
        return section->size - (frames->terminated ? 4 : 0);
    const struct record_place *place = &frames->places[found];
    if (place->offset == RECORD_DROPPED)
        return place->next_offset;
    return place->offset + (offset - MIN(offset, records[found].offset));
}
