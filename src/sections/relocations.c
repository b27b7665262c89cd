/* Reads a section's relocations from REL, RELA or CREL form. */
#include "sections/relocations.h"

#include "base/search.h"
#include "base/sort.h"
#include "sections/compact_relocations.h"
#include "targets/fields.h"

static bool has_implicit_addends(const struct input_section *section)
{
    if (section->relocation_encoding == RELOCATIONS_COMPACT)
        return !((const struct compact_relocations *)section->relocations)->has_addends;
    return section->relocation_encoding == RELOCATIONS_IN_FILE_REL;
}

static bool is_spared(const struct howto *howto, const struct elf_relocation *relocation,
                      uint32_t first_spared)
{
    return howto->may_use_thunk & (relocation_symbol(relocation) >= first_spared);
}

void prefetch_implicit_addends(const struct input_section *section, const struct target *target,
                               const struct elf_relocation *relocations, size_t count, uint32_t first_spared)
{
    if (!has_implicit_addends(section) || !is_allocated(section))
        return;
    for (const struct elf_relocation *next = relocations; next < relocations + count; next++) {
        bool is_read = !is_spared(howto_of(target, next->info), next, first_spared);
        __builtin_prefetch(is_read ? (const void *)(section->contents + MIN(next->offset, section->size))
                                   : next);
    }
}

void read_implicit_addends(const struct input_section *section, const struct target *target,
                           struct elf_relocation *relocations, size_t count, uint32_t first_spared)
{
    if (!has_implicit_addends(section))
        return;
    const uint8_t *contents = section->contents;
    const uint64_t size = section->size;
    const bool big_endian = target->format->big_endian;
    /* Nearly all calls are the same instruction until they are relocated, so the last one is remembered. */
    const struct howto *last_howto = NULL;
    uint32_t last_word = 0;
    int64_t last_addend = 0;
    for (struct elf_relocation *next = relocations; next < relocations + count; next++) {
        const struct howto *howto = howto_of(target, next->info);
        if (is_spared(howto, next, first_spared) || !range_fits(next->offset, howto->size, size))
            continue;
        if (!howto->may_use_thunk || howto->size != sizeof last_word) {
            next->addend = read_addend(howto, contents + next->offset, big_endian);
            continue;
        }
        uint32_t word = load(contents + next->offset, sizeof word, big_endian);
        if (howto != last_howto || word != last_word)
            last_addend = decode_addend(howto, contents + next->offset, big_endian);
        last_howto = howto;
        last_word = word;
        next->addend = last_addend;
    }
}

/* Debug relocations are read only once, so expanding them here would only take memory. But a large section is
 * written in slices, each of which must find its own relocations at once. */
static const char *attach_compact(struct input_section *section, struct cursor cursor,
                                  const struct target *target)
{
    struct compact_relocations list;
    if (!open_compact_relocations(&list, cursor))
        return "it is truncated";
    section->relocations = &list;
    section->relocation_count = list.count;
    section->relocation_encoding = RELOCATIONS_COMPACT;
    if (is_debug_family(section->family) && section->size <= LARGEST_UNSLICED_SECTION)
        section->relocations = copy_of(&list, sizeof list);
    else
        own_relocations(section, target);
    return NULL;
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
    /* Code is most of them. find_candidates sorts only the code that is live, while it is in the cache. */
    bool is_sorted_later = target->shrinking && (section->flags & SHF_EXECINSTR)
                           && section->relocation_encoding == RELOCATIONS_IN_HOST_FORM;
    if (needs_order && !is_sorted_later && !problem && section->relocation_count && is_allocated(section))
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

void decode_records(const struct input_section *section, const struct target *target, size_t first,
                    size_t count, struct elf_relocation *decoded)
{
    const uint8_t *bytes = section->relocations;
    if (section->relocation_encoding == RELOCATIONS_IN_FILE_REL)
        target->format->rel.read(decoded, bytes + first * target->format->rel.size, count);
    else if (section->relocation_encoding == RELOCATIONS_IN_FILE_RELA)
        target->format->rela.read(decoded, bytes + first * target->format->rela.size, count);
    else if (section->relocation_encoding == RELOCATIONS_COMPACT)
        decode_compact_relocations(section->relocations, target->format, first, count, decoded);
    else if (bytes)
        memcpy(decoded, bytes + first * sizeof *decoded, count * sizeof *decoded);
}

void decode_relocations(const struct input_section *section, const struct target *target, size_t first,
                        size_t count, struct elf_relocation *decoded)
{
    decode_records(section, target, first, count, decoded);
    prefetch_implicit_addends(section, target, decoded, count, UINT32_MAX);
    read_implicit_addends(section, target, decoded, count, UINT32_MAX);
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
