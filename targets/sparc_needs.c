/* What SPARC objects ask of the processor: extensions, a memory model, and the use of global registers. */
#include "targets/sparc_needs.h"

#include "base/arena.h"
#include "base/diagnostics.h"
#include "base/text.h"
#include "elf/cursor.h"
#include "targets/sparc.h"

#include <inttypes.h>

static void merge_flags(struct processor_needs *needs, const struct object_description *object)
{
    const uint32_t ultrasparc = EF_SPARC_SUN_US1 | EF_SPARC_SUN_US3;
    const uint32_t extensions = EF_SPARC_32PLUS | EF_SPARC_HAL_R1 | ultrasparc;
    uint32_t flags = object->file->header->flags;
    if (flags & ~(extensions | EF_SPARCV9_MM))
        report_error("%s: unsupported flags in the ELF header: 0x%x", object->name, flags);
    uint32_t merged = (needs->flags | flags) & extensions;
    if ((merged & ultrasparc) && (merged & EF_SPARC_HAL_R1) && merged != (needs->flags & extensions))
        report_error("%s: code for UltraSPARC cannot be linked with code for HAL", object->name);

    /* The lowest number is the strictest ordering, under which code for the others works too. */
    uint32_t model = flags & EF_SPARCV9_MM;
    needs->flags = merged | (needs->objects_seen ? MIN(model, needs->flags & EF_SPARCV9_MM) : model);
    if (object->file->header->machine == EM_SPARC32PLUS)
        needs->machine = EM_SPARC32PLUS;
}

static const char *register_use(const struct processor_symbol *symbol)
{
    return *symbol->name ? symbol->name : "#scratch";
}

/* The symbol's value is the register's number, and its name says what the register holds. */
static void merge_register(struct processor_needs *needs, struct processor_symbol declared)
{
    uint64_t number = declared.record.value;
    if (number != 2 && number != 3 && number != 6 && number != 7) {
        report_error("%s: only %%g2, %%g3, %%g6 and %%g7 can be declared, not register %" PRIu64,
                     declared.file, number);
        return;
    }
    FOR_EACH(known, &needs->symbols) {
        if (known->record.value != number)
            continue;
        if (!text_equals(known->name, declared.name))
            report_error("%s: register %%g%" PRIu64 " is used as %s, but as %s in %s", declared.file, number,
                         register_use(&declared), register_use(known), known->file);
        if (symbol_binding(&declared.record) == STB_GLOBAL)
            known->record.info = declared.record.info;
        return;
    }
    declared.record.section = declared.record.section == SHN_UNDEF ? SHN_UNDEF : SHN_ABS;
    PUSH(&needs->symbols, declared);
}

/* .gnu.attributes is a version letter and a list of vendors' parts. Each holds lists of tags with values. */
enum {
    ATTRIBUTES_VERSION = 'A',
    LENGTH_SIZE = 4,
    TAG_FILE = 1,
    TAG_CAPABILITIES = 4,
    TAG_MORE_CAPABILITIES = 8,
    TAG_COMPATIBILITY =
        32, /* A number and a string. Of the rest, odd tags have a string, and even a number. */
    MOST_ATTRIBUTE_BYTES = 64,
};

struct capabilities {
    uint64_t first;
    uint64_t more;
    uint8_t section[MOST_ATTRIBUTE_BYTES];
};

static bool read_tags(struct capabilities *capabilities, struct cursor tags)
{
    while (cursor_remaining(&tags)) {
        uint64_t tag = cursor_unsigned(&tags);
        uint64_t value = tag % 2 ? 0 : cursor_unsigned(&tags);
        if (tag % 2 || tag == TAG_COMPATIBILITY)
            cursor_string(&tags);
        capabilities->first |= tag == TAG_CAPABILITIES ? value : 0;
        capabilities->more |= tag == TAG_MORE_CAPABILITIES ? value : 0;
    }
    return !tags.overrun;
}

/* The length counts itself, and `before` bytes that precede it. */
static struct cursor take_counted(struct cursor *cursor, unsigned before)
{
    return cursor_take(cursor, cursor_number(cursor, LENGTH_SIZE) - LENGTH_SIZE - before);
}

static bool read_attributes(struct capabilities *capabilities, struct cursor section)
{
    if (cursor_remaining(&section) && cursor_number(&section, 1) != ATTRIBUTES_VERSION)
        return false;
    while (cursor_remaining(&section)) {
        struct cursor part = take_counted(&section, 0);
        bool is_gnu = text_equals(cursor_string(&part), "gnu");
        while (is_gnu && cursor_remaining(&part)) {
            bool is_for_file = cursor_number(&part, 1) == TAG_FILE;
            struct cursor tags = take_counted(&part, 1);
            if (is_for_file && !read_tags(capabilities, tags))
                return false;
        }
        if (part.overrun)
            return false;
    }
    return !section.overrun;
}

static uint8_t *write_tag(uint8_t *to, uint8_t tag, uint64_t value)
{
    if (value)
        *to++ = tag;
    for (; value; value >>= 7)
        *to++ = (value & 0x7f) | (value > 0x7f ? 0x80 : 0);
    return to;
}

static size_t write_attributes(struct capabilities *capabilities)
{
    uint8_t *part = capabilities->section + 1;
    uint8_t *list = mempcpy(part + LENGTH_SIZE, "gnu", sizeof "gnu");
    uint8_t *end = write_tag(list + 1 + LENGTH_SIZE, TAG_CAPABILITIES, capabilities->first);
    end = write_tag(end, TAG_MORE_CAPABILITIES, capabilities->more);
    capabilities->section[0] = ATTRIBUTES_VERSION;
    store(part, LENGTH_SIZE, true, end - part);
    list[0] = TAG_FILE;
    store(list + 1, LENGTH_SIZE, true, end - list);
    return end - capabilities->section;
}

static void merge_attributes(struct processor_needs *needs, const struct object_description *object)
{
    if (!needs->state)
        needs->state = NEW(struct capabilities);
    struct capabilities *capabilities = needs->state;
    uint32_t index = object->attributes_section;
    struct cursor section =
        cursor_over(elf_section_contents(object->file, index), object->file->sections[index].size, true);
    if (!read_attributes(capabilities, section))
        report_error("%s: section %s is damaged", object->name, elf_section_name(object->file, index));
}

static struct section_contents synthesize_attributes(const struct processor_needs *needs)
{
    struct capabilities *capabilities = needs->state;
    if (!capabilities || !(capabilities->first || capabilities->more))
        return (struct section_contents){ 0 };
    return (struct section_contents){ capabilities->section, write_attributes(capabilities) };
}

const struct known_section sparc_sections[] = {
    { EXACT_NAME(".gnu.attributes"), .type = SHT_GNU_ATTRIBUTES, .alignment = 1,
      .synthesize = synthesize_attributes },
    { .name = NULL },
};

void sparc_merge_needs(struct processor_needs *needs, const struct object_description *object)
{
    merge_flags(needs, object);
    FOR_EACH(index, object->processor_symbols) {
        const struct elf_symbol *record = &object->symbols->symbols[*index];
        merge_register(needs, (struct processor_symbol){ object->symbols->names.text + record->name,
                                                         object->name, *record });
    }
    if (object->attributes_section)
        merge_attributes(needs, object);
}
