#include "targets/riscv_needs.h"

#include "base/arena.h"
#include "base/diagnostics.h"
#include "base/text.h"
#include "targets/attributes.h"
#include "targets/riscv_isa.h"

#include <inttypes.h>

enum tag {
    TAG_STACK_ALIGN = 4,
    TAG_ARCH = 5,
    TAG_UNALIGNED_ACCESS = 6,
    TAG_PRIV_SPEC = 8,
    TAG_PRIV_SPEC_MINOR = 10,
    TAG_PRIV_SPEC_REVISION = 12,
    TAG_ATOMIC_ABI = 14,
    TAG_X3_USAGE = 16,
    TAG_COUNT,
};

enum {
    ATOMICS_A6S = 2, /* It works with both of the other mappings. */
    X3_IS_GLOBAL_POINTER = 1,
    ABI_FLAGS = EF_RISCV_FLOAT_ABI | EF_RISCV_RVE,
};

static const struct attribute_syntax syntax = { "riscv", false, values_by_parity };

struct merger {
    unsigned bits;
    const char *first_with_code;
    struct riscv_isa isa;
    uint64_t numbers[TAG_COUNT];
    const char *files[TAG_COUNT]; /* Where each number comes from. */
    /* Most objects have the same bytes as the one before, and need not be read. */
    struct section_contents latest;
    attribute_vector list;
};

static const char *describe_abi(uint32_t flags)
{
    static const char *const names[] = {
        [EF_RISCV_FLOAT_ABI_SOFT] = "soft-float",
        [EF_RISCV_FLOAT_ABI_SINGLE] = "single-float",
        [EF_RISCV_FLOAT_ABI_DOUBLE] = "double-float",
        [EF_RISCV_FLOAT_ABI_QUAD] = "quad-float",
    };
    return join_texts(flags & EF_RISCV_RVE ? "RVE " : "", names[flags & EF_RISCV_FLOAT_ABI]);
}

static void check_abi(const struct processor_needs *needs, const char *name, uint32_t flags)
{
    const struct merger *merger = needs->state;
    if ((flags ^ needs->flags) & ABI_FLAGS)
        report_error(
            "%s: it uses the %s ABI, but %s uses the %s ABI\n  hint: compile all code with the same -mabi",
            name, describe_abi(flags), merger->first_with_code, describe_abi(needs->flags));
}

static bool has_code(const struct elf_file *file)
{
    for (uint32_t i = 1; i < file->section_count; i++) {
        if ((file->sections[i].flags & SHF_EXECINSTR) && file->sections[i].size)
            return true;
    }
    return false;
}

/* Tools that wrap data in an object do not know the ABI, so such an object's flags count only for lack of
 * others. */
static void merge_flags(struct processor_needs *needs, const struct object_description *object)
{
    struct merger *merger = needs->state;
    uint32_t flags = object->file->header->flags;
    if (merger->first_with_code && flags == needs->flags)
        return;
    bool counts = has_code(object->file) || object->file->header->type != ET_REL;
    if (!merger->first_with_code && (counts || !needs->flags)) {
        needs->flags = flags;
        merger->first_with_code = counts ? object->name : NULL;
    } else if (counts) {
        check_abi(needs, object->name, flags);
        needs->flags |= flags & (EF_RISCV_RVC | EF_RISCV_TSO);
    }
}

void riscv_check_library(struct processor_needs *needs, const struct object_description *library)
{
    const struct merger *merger = needs->state;
    if (merger && merger->first_with_code && has_code(library->file))
        check_abi(needs, library->name, library->file->header->flags);
}

/* Zero says nothing, and any two other values conflict. */
static void merge_exclusive(struct merger *merger, struct attribute attribute, const char *what,
                            const char *file)
{
    uint64_t *merged = &merger->numbers[attribute.tag];
    if (*merged && attribute.number && *merged != attribute.number) {
        report_error("%s: its %s is %" PRIu64 ", but that of %s is %" PRIu64, file, what, attribute.number,
                     merger->files[attribute.tag], *merged);
    } else if (!*merged) {
        *merged = attribute.number;
        merger->files[attribute.tag] = file;
    }
}

static void merge_atomic_abi(struct merger *merger, struct attribute attribute, const char *file)
{
    if (attribute.number == ATOMICS_A6S && merger->numbers[TAG_ATOMIC_ABI])
        return;
    if (attribute.number && merger->numbers[TAG_ATOMIC_ABI] == ATOMICS_A6S)
        merger->numbers[TAG_ATOMIC_ABI] = 0;
    merge_exclusive(merger, attribute, "atomic ABI (1 is A6C, and 3 is A7)", file);
}

static const char *describe_version(const uint64_t *numbers)
{
    return format_text("%" PRIu64 ".%" PRIu64 ".%" PRIu64, numbers[TAG_PRIV_SPEC],
                       numbers[TAG_PRIV_SPEC_MINOR], numbers[TAG_PRIV_SPEC_REVISION]);
}

/* As in GNU ld, the newest version wins, with a warning. */
static void merge_privileged_version(struct merger *merger, const uint64_t *numbers, const char *file)
{
    if (!numbers[TAG_PRIV_SPEC])
        return;
    int order = strverscmp(describe_version(numbers), describe_version(merger->numbers));
    if (order != 0 && merger->numbers[TAG_PRIV_SPEC])
        report_warning("%s: it is for version %s of the privileged specification, but %s is for version %s",
                       file, describe_version(numbers), merger->files[TAG_PRIV_SPEC],
                       describe_version(merger->numbers));
    for (unsigned tag = TAG_PRIV_SPEC; order > 0 && tag <= TAG_PRIV_SPEC_REVISION; tag++) {
        merger->numbers[tag] = numbers[tag];
        merger->files[tag] = file;
    }
}

/* The psABI lets a linker ignore only these tags if it does not know them. */
static bool is_optional(uint64_t tag)
{
    return tag % 128 >= 64;
}

static void merge_list(struct merger *merger, const char *file)
{
    uint64_t version[TAG_COUNT] = { 0 };
    FOR_EACH(attribute, &merger->list) {
        switch (attribute->tag) {
        case TAG_STACK_ALIGN:
            merge_exclusive(merger, *attribute, "stack alignment", file);
            break;
        case TAG_ARCH:
            riscv_merge_isa(&merger->isa, attribute->text, merger->bits, file);
            break;
        case TAG_UNALIGNED_ACCESS:
            merger->numbers[TAG_UNALIGNED_ACCESS] |= attribute->number;
            break;
        case TAG_PRIV_SPEC:
        case TAG_PRIV_SPEC_MINOR:
        case TAG_PRIV_SPEC_REVISION:
            version[attribute->tag] = attribute->number;
            break;
        case TAG_ATOMIC_ABI:
            merge_atomic_abi(merger, *attribute, file);
            break;
        case TAG_X3_USAGE:
            merge_exclusive(merger, *attribute, "use of register x3 (Tag_RISCV_x3_reg_usage)", file);
            break;
        default:
            if (!is_optional(attribute->tag))
                report_error("%s: it has attribute %" PRIu64
                             ", which a linker must understand, and gild does not",
                             file, attribute->tag);
        }
    }
    merge_privileged_version(merger, version, file);
}

void riscv_merge_needs(struct processor_needs *needs, const struct object_description *object)
{
    if (!needs->state)
        needs->state = NEW(struct merger);
    struct merger *merger = needs->state;
    merger->bits = 8 * object->file->format->word_size;
    merge_flags(needs, object);

    struct section_contents section = attributes_of(object);
    if (section.size == 0
        || (section.size == merger->latest.size
            && memcmp(section.bytes, merger->latest.bytes, section.size) == 0))
        return;
    merger->latest = section;
    if (read_attributes(&merger->list, &syntax, section))
        merge_list(merger, object->name);
    else
        report_error("%s: section %s is damaged", object->name,
                     elf_section_name(object->file, object->attributes_section));
    needs->lacks_global_pointer = merger->numbers[TAG_X3_USAGE] > X3_IS_GLOBAL_POINTER;
}

struct section_contents riscv_write_attributes(const struct processor_needs *needs)
{
    struct merger *merger = needs->state;
    if (!merger)
        return (struct section_contents){ 0 };
    struct attribute attributes[TAG_COUNT];
    for (unsigned tag = 0; tag < TAG_COUNT; tag++)
        attributes[tag] = (struct attribute){ .tag = tag, .number = merger->numbers[tag] };
    attributes[TAG_ARCH].text = riscv_isa_name(&merger->isa, merger->bits);
    return write_attributes(attributes, TAG_COUNT, &syntax);
}
