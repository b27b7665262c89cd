/* Reads a section's relocations from REL, RELA or CREL form. */
#include "sections/relocations.h"

#include "base/search.h"
#include "base/sort.h"
#include "elf/cursor.h"
#include "targets/fields.h"

static void read_implicit_addends(const struct input_section *section, const struct target *target,
                                  struct elf_relocation *relocations, size_t count)
{
    const uint8_t *contents = section->contents;
    const uint64_t size = section->size;
    const bool big_endian = target->format->big_endian;
    for (struct elf_relocation *next = relocations; next < relocations + count; next++) {
        const struct howto *howto = howto_of(target, next->info);
        if (range_fits(next->offset, howto->size, size))
            next->addend = read_addend(howto, contents + next->offset, big_endian);
    }
}

/* CREL stores each field as the difference from the relocation before, and only if it changes. */
static const char *attach_compact(struct input_section *section, struct cursor cursor,
                                  const struct target *target)
{
    uint64_t header = cursor_unsigned(&cursor);
    uint64_t count = header >> 3;
    bool has_addends = header & 4;
    unsigned flag_bits = has_addends ? 3 : 2;
    if (count > cursor_remaining(&cursor) || count > UINT32_MAX)
        return "it is truncated";
    struct elf_relocation *relocations = NEW_ARRAY(struct elf_relocation, count);
    uint64_t offset = 0;
    uint32_t symbol = 0;
    uint32_t type = 0;
    uint64_t addend = 0;
    for (size_t i = 0; i < count; i++) {
        unsigned first = cursor_number(&cursor, 1);
        offset += (first & 0x7f) >> flag_bits;
        offset += first & 0x80 ? cursor_unsigned(&cursor) << (7 - flag_bits) : 0;
        symbol += first & 1 ? (uint32_t)cursor_signed(&cursor) : 0;
        type += first & 2 ? (uint32_t)cursor_signed(&cursor) : 0;
        addend += has_addends && (first & 4) ? cursor_signed(&cursor) : 0;
        relocations[i] = (struct elf_relocation){
            .offset = (offset << (header & 3)) & address_mask(target->format),
            .info = ELF64_R_INFO(symbol, type),
            .addend = sign_extend(addend, 8 * target->format->word_size),
        };
    }
    section->relocations = relocations;
    section->relocation_count = count;
    if (!has_addends)
        read_implicit_addends(section, target, relocations, count);
    return cursor.overrun ? "it is truncated" : NULL;
}

static const char *attach_as_listed(struct input_section *section, const struct elf_file *file,
                                    uint32_t index, const struct target *target)
{
    const struct elf_section *header = &file->sections[index];
    if (header->size == 0)
        return NULL;
    if (!section->contents)
        return "it applies to a section without contents";
    if (section->relocations)
        return "it applies to a section that already has relocations";
    if (header->type == SHT_COMPACT_RELOCATIONS)
        return attach_compact(section, cursor_over(elf_section_contents(file, index), header->size, false),
                              target);

    const struct record_form *form = header->type == SHT_REL ? &file->format->rel : &file->format->rela;
    if (header->size % form->size || header->size / form->size > INT32_MAX / sizeof(struct elf_relocation))
        return "its size is impossible for a list of relocations";
    section->relocations = elf_section_contents(file, index);
    section->relocation_count = header->size / form->size;
    if (!form->is_host_form)
        section->relocation_encoding =
            header->type == SHT_REL ? RELOCATIONS_IN_FILE_REL : RELOCATIONS_IN_FILE_RELA;
    return NULL;
}

const char *attach_relocations(struct input_section *section, const struct elf_file *file, uint32_t index,
                               const struct target *target)
{
    const char *problem = attach_as_listed(section, file, index, target);
    bool needs_order = target->pairs_relocations || target->shrinking;
    if (needs_order && !problem && section->relocation_count && is_allocated(section))
        sort_relocations(section, target);
    return problem;
}

const struct elf_relocation *find_leader(const struct input_section *section, const struct target *target,
                                         uint64_t offset)
{
    const struct elf_relocation *sorted = section->relocations;
    size_t count = target->pairs_relocations ? section->relocation_count : 0;
    for (size_t at = FIRST_NOT_BEFORE(i, 0, count, sorted[i].offset < offset);
         at < count && sorted[at].offset == offset; at++) {
        if (howto_of(target, sorted[at].info)->leads_pair)
            return &sorted[at];
    }
    return NULL;
}

void decode_relocations(const struct input_section *section, const struct target *target, size_t first,
                        size_t count, struct elf_relocation *decoded)
{
    const uint8_t *bytes = section->relocations;
    if (section->relocation_encoding == RELOCATIONS_IN_FILE_REL) {
        target->format->rel.read(decoded, bytes + first * target->format->rel.size, count);
        read_implicit_addends(section, target, decoded, count);
    } else if (section->relocation_encoding == RELOCATIONS_IN_FILE_RELA) {
        target->format->rela.read(decoded, bytes + first * target->format->rela.size, count);
    } else if (bytes) {
        memcpy(decoded, bytes + first * sizeof *decoded, count * sizeof *decoded);
    }
}

uint32_t end_of_sequence(const struct input_section *section, const struct target *target, size_t end)
{
    for (; end < section->relocation_count; end++) {
        struct elf_relocation last = { 0 };
        decode_relocations(section, target, end - 1, 1, &last);
        enum sequence sequence = howto_of(target, last.info)->sequence;
        if (sequence == SEQUENCE_NONE || sequence == SEQUENCE_POINTER || sequence == SEQUENCE_CONFIGURED)
            return end;
    }
    return section->relocation_count;
}

struct elf_relocation *own_relocations(struct input_section *section, const struct target *target)
{
    struct elf_relocation *copy = NEW_ARRAY(struct elf_relocation, section->relocation_count);
    decode_relocations(section, target, 0, section->relocation_count, copy);
    section->relocations = copy;
    section->relocation_encoding = RELOCATIONS_IN_HOST_FORM;
    return copy;
}

void sort_relocations(struct input_section *section, const struct target *target)
{
    if (section->relocation_encoding != RELOCATIONS_IN_HOST_FORM || !section->relocations)
        own_relocations(section, target);
    const struct elf_relocation *original = section->relocations;
    size_t count = section->relocation_count;
    size_t in_order = 1;
    while (in_order < count && original[in_order - 1].offset <= original[in_order].offset)
        in_order++;
    if (in_order >= count)
        return;
    struct keyed *order = NEW_ARRAY(struct keyed, count);
    for (size_t i = 0; i < count; i++)
        order[i] = (struct keyed){ original[i].offset, i };
    order = sort_by_key(order, count);
    struct elf_relocation *sorted = own_relocations(section, target);
    for (size_t i = 0; i < count; i++)
        sorted[i] = original[order[i].value];
}
