/* What SPARC objects ask of the processor: extensions, a memory model, and the use of global registers. */
#include "targets/sparc_needs.h"

#include "base/arena.h"
#include "base/diagnostics.h"
#include "base/text.h"
#include "targets/attributes.h"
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

enum {
    TAG_CAPABILITIES = 4,
    TAG_MORE_CAPABILITIES = 8,
    TAG_COMPATIBILITY = 32,
};

static unsigned values_of(uint64_t tag)
{
    return tag == TAG_COMPATIBILITY ? VALUE_NUMBER | VALUE_TEXT : values_by_parity(tag);
}

static const struct attribute_syntax syntax = { "gnu", true, values_of };

struct capabilities {
    uint64_t first;
    uint64_t more;
    attribute_vector list; /* Of the latest object. */
};

static void merge_attributes(struct processor_needs *needs, const struct object_description *object)
{
    if (!needs->state)
        needs->state = NEW(struct capabilities);
    struct capabilities *capabilities = needs->state;
    if (!read_attributes(&capabilities->list, &syntax, attributes_of(object)))
        report_error("%s: section %s is damaged", object->name,
                     elf_section_name(object->file, object->attributes_section));
    FOR_EACH(attribute, &capabilities->list) {
        capabilities->first |= attribute->tag == TAG_CAPABILITIES ? attribute->number : 0;
        capabilities->more |= attribute->tag == TAG_MORE_CAPABILITIES ? attribute->number : 0;
    }
}

static struct section_contents synthesize_attributes(const struct processor_needs *needs)
{
    const struct capabilities *capabilities = needs->state;
    if (!capabilities)
        return (struct section_contents){ 0 };
    const struct attribute attributes[] = { { TAG_CAPABILITIES, capabilities->first, NULL },
                                            { TAG_MORE_CAPABILITIES, capabilities->more, NULL } };
    return write_attributes(attributes, ARRAY_LENGTH(attributes), &syntax);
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
