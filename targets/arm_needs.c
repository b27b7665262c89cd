#include "targets/arm_needs.h"

#include "base/arena.h"
#include "base/diagnostics.h"
#include "targets/arm_compatibility.h"

struct arm_needs {
    struct arm_combination combination;
    struct section_contents latest; /* Most objects have the same attributes as the one before. */
    struct arm_features features;
};

static struct arm_needs *own_needs(struct processor_needs *needs)
{
    if (!needs->state)
        needs->state = NEW(struct arm_needs);
    return needs->state;
}

static bool has_code(const struct elf_file *file)
{
    for (uint32_t i = 1; i < file->section_count; i++) {
        if ((file->sections[i].flags & SHF_EXECINSTR) && file->sections[i].size)
            return true;
    }
    return false;
}

/* An object that objcopy has made of data names no ABI. Versions 4 and 5 work together. */
static void check_abi_version(const struct object_description *object)
{
    uint32_t version = EF_ARM_EABI_VERSION(object->file->header->flags);
    if (version != EF_ARM_EABI_VER4 && version != EF_ARM_EABI_VER5 && has_code(object->file))
        report_error(
            "%s: its code is not for version 4 or 5 of the ARM EABI; the ELF header has the flags 0x%x",
            object->name, object->file->header->flags);
}

/* False if there are none that can be used. */
static bool read_attributes(struct arm_attributes *attributes, const char *file,
                            struct section_contents section)
{
    *attributes = (struct arm_attributes){ 0 };
    const char *problem = section.size ? arm_read_attributes(attributes, section) : NULL;
    if (!problem && attributes->numbers[TAG_CPU_ARCH] >= ARCH_COUNT)
        problem = "the architecture is unknown";
    if (problem)
        report_error("%s: section .ARM.attributes: %s", file, problem);
    return section.size && !problem;
}

static struct section_contents attributes_of(const struct object_description *object)
{
    uint32_t index = object->attributes_section;
    if (!index)
        return (struct section_contents){ 0 };
    return (struct section_contents){ elf_section_contents(object->file, index),
                                      object->file->sections[index].size };
}

void arm_merge_needs(struct processor_needs *needs, const struct object_description *object)
{
    struct arm_needs *own = own_needs(needs);
    struct section_contents section = attributes_of(object);
    check_abi_version(object);
    if (!section.size
        || (section.size == own->latest.size && memcmp(section.bytes, own->latest.bytes, section.size) == 0))
        return;
    own->latest = section;
    struct arm_attributes attributes;
    if (read_attributes(&attributes, object->name, section))
        arm_combine_attributes(&own->combination, &attributes, object->name, needs->options);
}

void arm_check_library_needs(struct processor_needs *needs, const struct object_description *library)
{
    struct arm_attributes attributes;
    if (read_attributes(&attributes, library->name, attributes_of(library)))
        arm_check_library(&own_needs(needs)->combination, &attributes, library->name, needs->options);
}

static struct arm_features find_features(const struct arm_attributes *attributes,
                                         const struct processor_options *options)
{
    uint64_t architecture = attributes->numbers[TAG_CPU_ARCH];
    bool is_v6_m = architecture == ARCH_V6_M || architecture == ARCH_V6S_M;
    bool has_far_bl = architecture == ARCH_V6T2 || architecture >= ARCH_V7;
    /* The ARM1176, an ARMv6KZ, may go wrong on a BLX. It can run the code of all earlier architectures. */
    bool trusts_blx = options->leaves_arm1176_unfixed ? architecture >= ARCH_V5T : has_far_bl;
    return (struct arm_features){
        .is_thumb_only =
            attributes->numbers[TAG_CPU_ARCH_PROFILE] == 'M' || is_microcontroller_architecture(architecture),
        .has_security_extension =
            is_microcontroller_architecture(architecture) && architecture >= ARCH_V8_M_BASELINE,
        .has_blx = trusts_blx || options->uses_blx,
        .has_movw = has_far_bl && !is_v6_m,
        .has_thumb2 = has_far_bl && !is_v6_m && architecture != ARCH_V8_M_BASELINE,
        .has_far_bl = has_far_bl,
    };
}

static bool may_run_on_cortex_a8(const struct arm_attributes *attributes)
{
    uint64_t profile = attributes->numbers[TAG_CPU_ARCH_PROFILE];
    return attributes->numbers[TAG_CPU_ARCH] == ARCH_V7 && (profile == 'A' || profile == 0);
}

void arm_conclude_needs(struct processor_needs *needs)
{
    struct arm_needs *own = own_needs(needs);
    const struct arm_attributes *attributes = &own->combination.attributes;
    if (needs->options->unsupported_on_arm)
        report_error("%s is not supported", needs->options->unsupported_on_arm);
    own->features = find_features(attributes, needs->options);
    if (may_run_on_cortex_a8(attributes) && !needs->options->leaves_cortex_a8_unfixed)
        needs->errata |= ERRATUM_CORTEX_A8;
    needs->flags = EF_ARM_EABI_VER5;
    /* By these, the loader skips libraries for the other float ABI. */
    if (!needs->is_relocatable)
        needs->flags |= attributes->numbers[TAG_VFP_ARGS] == FLOATS_IN_VFP_REGISTERS ? EF_ARM_ABI_FLOAT_HARD
                                                                                     : EF_ARM_ABI_FLOAT_SOFT;
}

struct section_contents arm_attributes_section(const struct processor_needs *needs)
{
    const struct arm_needs *own = needs->state;
    return own->combination.has_any ? arm_write_attributes(&own->combination.attributes)
                                    : (struct section_contents){ (const uint8_t *)"", 0 };
}

const struct arm_features *arm_features_of(const struct processor_needs *needs)
{
    return &((const struct arm_needs *)needs->state)->features;
}
