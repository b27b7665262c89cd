/* Cuts up .debug_str while a concurrent link waits for its other inputs. */
#include "sections/early_strings.h"

#include "base/arena.h"

struct early_section {
    struct uncut_section uncut;
    /* Set to NULL when taken. Layout writes to the pieces, so they can be used only once. */
    struct piece_table *_Atomic pieces;
};

struct early_strings *early_strings_create(void)
{
    struct early_strings *early = NEW(struct early_strings);
    early->pool = pool_create(UINT64_MAX);
    return early;
}

/* The size is zero if the object has no plain, uncompressed .debug_str. */
static struct uncut_section find_debug_strings(const struct object *object)
{
    const struct elf_file *file = &object->file;
    for (uint32_t i = 1; i < file->section_count; i++) {
        const struct elf_section *header = &file->sections[i];
        if (header->flags != (SHF_MERGE | SHF_STRINGS) || header->type != SHT_PROGBITS
            || header->entry_size != 1 || header->size == 0 || header->size > INT32_MAX
            || !text_equals(elf_section_name(file, i), ".debug_str"))
            continue;
        const uint8_t *contents = elf_section_contents(file, i);
        if (contents[header->size - 1] == 0)
            return (struct uncut_section){ .file = object->source.container,
                                           .contents = contents,
                                           .size = header->size,
                                           .entry_size = 1,
                                           .has_strings = true,
                                           .kind = EARLY_STRING_KIND };
    }
    return (struct uncut_section){ 0 };
}

void cut_strings_early(struct early_strings *early, const struct object *object)
{
    struct uncut_section uncut = find_debug_strings(object);
    if (uncut.size == 0)
        return;
    struct early_section *section = NEW(struct early_section);
    section->uncut = uncut;
    pool_expect(early->pool, uncut.size);
    section->pieces = cut_into_pieces(early->pool, &uncut);
    *string_map_slot(&early->sections, &section->uncut.contents, sizeof uncut.contents) = section;
    early->bytes += uncut.size;
}

struct piece_table *take_early_pieces(struct early_strings *early, const struct uncut_section *section)
{
    if (!early || section->kind != EARLY_STRING_KIND || !section->has_strings || section->entry_size != 1)
        return NULL;
    struct early_section *found =
        string_map_find(&early->sections, &section->contents, sizeof section->contents);
    return found && found->uncut.size == section->size ? atomic_exchange(&found->pieces, NULL) : NULL;
}
