#include "targets/arm_compatibility.h"

#include "base/diagnostics.h"
#include "base/text.h"

#include <inttypes.h>

#define CONFLICT UINT64_MAX

enum {
    R9_UNUSED = 3,
    ENUMS_SUIT_ALL = 3,
    DIVISION_AS_EXTENSION = 2,
};

/* Returns what the two values mean together, or CONFLICT. They differ. */
typedef uint64_t combiner(uint64_t earlier, uint64_t own);

static uint64_t take_larger(uint64_t earlier, uint64_t own)
{
    return MAX(earlier, own);
}

static uint64_t take_smaller(uint64_t earlier, uint64_t own)
{
    return MIN(earlier, own);
}

static uint64_t take_first(uint64_t earlier, uint64_t own)
{
    return earlier ? earlier : own;
}

static uint64_t take_both_bits(uint64_t earlier, uint64_t own)
{
    return earlier | own;
}

/* The value 1 demands more than 2. */
static uint64_t take_stricter(uint64_t earlier, uint64_t own)
{
    return MIN(earlier, own) == 1 && MAX(earlier, own) == 2 ? 1 : MAX(earlier, own);
}

static uint64_t yield_if(uint64_t neutral, uint64_t earlier, uint64_t own)
{
    return own == neutral ? earlier : earlier == neutral ? own : CONFLICT;
}

static uint64_t agree_if_used(uint64_t earlier, uint64_t own)
{
    return yield_if(0, earlier, own);
}

static uint64_t never_agree(uint64_t earlier, uint64_t own)
{
    (void)earlier, (void)own;
    return CONFLICT;
}

static uint64_t combine_r9(uint64_t earlier, uint64_t own)
{
    return yield_if(R9_UNUSED, earlier, own);
}

static uint64_t combine_enums(uint64_t earlier, uint64_t own)
{
    return earlier && own ? yield_if(ENUMS_SUIT_ALL, earlier, own) : earlier | own;
}

static uint64_t combine_float_arguments(uint64_t earlier, uint64_t own)
{
    return yield_if(FLOATS_NOT_PASSED, earlier, own);
}

/* Otherwise one file forbids division, and the other leaves it to the architecture. */
static uint64_t combine_division(uint64_t earlier, uint64_t own)
{
    return MAX(earlier, own) == DIVISION_AS_EXTENSION ? DIVISION_AS_EXTENSION : 0;
}

/* 'S' stands for either 'A' or 'R'. */
static uint64_t combine_profiles(uint64_t earlier, uint64_t own)
{
    if (!earlier || !own)
        return earlier | own;
    return earlier == 'M' || own == 'M' ? CONFLICT : yield_if('S', earlier, own);
}

/* From 3 on, each version has two values: first with 32 double registers, and then with 16. */
static uint64_t combine_float_units(uint64_t earlier, uint64_t own)
{
    uint64_t later = MAX(earlier, own);
    uint64_t other = MIN(earlier, own);
    return later % 2 == 0 && other >= 3 && other % 2 == 1 ? later - 1 : later;
}

static bool is_v8_microcontroller(uint64_t architecture)
{
    return architecture == ARCH_V8_M_BASELINE || architecture == ARCH_V8_M_MAINLINE
           || architecture == ARCH_V8_1_M_MAINLINE;
}

bool is_microcontroller_architecture(uint64_t architecture)
{
    return (architecture >= ARCH_V6_M && architecture <= ARCH_V7E_M) || is_v8_microcontroller(architecture);
}

/* The kinds of ARMv6 do not include each other. */
static uint64_t combine_with_v6(uint64_t low, uint64_t high)
{
    if (low >= ARCH_V6_M)
        return high;
    if (low == ARCH_V6T2 || low == ARCH_V7 || (low == ARCH_V6KZ && high == ARCH_V6T2))
        return ARCH_V7;
    return low == ARCH_V6KZ ? low : MIN(high, ARCH_V6K);
}

/* Finds the least architecture that includes both. */
static uint64_t combine_architectures(uint64_t earlier, uint64_t own)
{
    uint64_t low = MIN(earlier, own);
    uint64_t high = MAX(earlier, own);
    if (is_microcontroller_architecture(high) && low < ARCH_V4T)
        return CONFLICT;
    if (high == ARCH_V8_M_BASELINE)
        return low == ARCH_V6_M || low == ARCH_V6S_M ? high : CONFLICT;
    if (is_v8_microcontroller(high))
        return low == ARCH_V7 || is_microcontroller_architecture(low) ? high : CONFLICT;
    if (is_v8_microcontroller(low))
        return CONFLICT;
    if (high >= ARCH_V6T2 && high <= ARCH_V6S_M && high != ARCH_V7)
        return combine_with_v6(low, high);
    return high == ARCH_V8_R && low == ARCH_V8_A ? low : high;
}

#define NAMES(...) \
    (const char *const[]) \
    { \
        __VA_ARGS__, NULL \
    }

/* A tag without a row takes the larger value. */
static const struct rule {
    combiner *combine;
    const char *subject;      /* For a message about a conflict. */
    const char *const *names; /* Of the values from zero on. Ends with NULL. */
} rules[ARM_TAG_COUNT] = {
    [TAG_CPU_ARCH] = { combine_architectures, "the architecture",
                       NAMES("ARMv3", "ARMv4", "ARMv4T", "ARMv5T", "ARMv5TE", "ARMv5TEJ", "ARMv6", "ARMv6KZ",
                             "ARMv6T2", "ARMv6K", "ARMv7", "ARMv6-M", "ARMv6S-M", "ARMv7E-M", "ARMv8-A",
                             "ARMv8-R", "ARMv8-M baseline", "ARMv8-M mainline", "ARMv8.1-A", "ARMv8.2-A",
                             "ARMv8.3-A", "ARMv8.1-M mainline", "ARMv9-A") },
    [TAG_CPU_ARCH_PROFILE] = { combine_profiles, "the architecture profile", NULL },
    [TAG_FP_ARCH] = { .combine = combine_float_units },
    [TAG_PCS_CONFIG] = { .combine = take_first },
    [TAG_R9_USE] = { combine_r9, "the use of r9",
                     NAMES("an ordinary register", "the static base", "the thread pointer") },
    [TAG_RW_DATA] = { .combine = take_smaller },
    [TAG_RO_DATA] = { .combine = take_smaller },
    [TAG_GOT_USE] = { .combine = take_stricter },
    [TAG_WCHAR_T] = { agree_if_used, "the size of wchar_t", NULL },
    [TAG_FP_DENORMAL] = { .combine = take_stricter },
    [TAG_ALIGN_NEEDED] = { .combine = take_stricter },
    [TAG_ALIGN_PRESERVED] = { .combine = take_smaller },
    [TAG_ENUM_SIZE] = { combine_enums, "the size of enums",
                        NAMES("unused", "the least that fits", "32 bits") },
    [TAG_HARD_FP_USE] = { .combine = take_smaller },
    [TAG_VFP_ARGS] = { combine_float_arguments, "the float ABI",
                       NAMES("soft (core registers)", "hard (VFP registers)", "the toolchain's own") },
    [TAG_WMMX_ARGS] = { never_agree, "the passing of iWMMXt arguments",
                        NAMES("in core registers", "in iWMMXt registers", "the toolchain's own") },
    [TAG_OPTIMIZATION_GOALS] = { .combine = take_first },
    [TAG_FP_OPTIMIZATION_GOALS] = { .combine = take_first },
    [TAG_FP_16BIT_FORMAT] = { agree_if_used, "the format of 16-bit floats",
                              NAMES("unused", "IEEE", "the alternative one") },
    [TAG_DIV_USE] = { .combine = combine_division },
    [TAG_VIRTUALIZATION_USE] = { .combine = take_both_bits },
    [TAG_FRAME_POINTER_USE] = { .combine = take_smaller },
    [TAG_BTI_USE] = { .combine = take_smaller },
    [TAG_PACRET_USE] = { .combine = take_smaller },
};

static const char *name_of_value(enum arm_tag tag, uint64_t value)
{
    if (tag == TAG_CPU_ARCH_PROFILE && value >= 'A' && value <= 'Z')
        return format_text("%c", (char)value);
    for (uint64_t i = 0; rules[tag].names && rules[tag].names[i]; i++) {
        if (i == value)
            return rules[tag].names[i];
    }
    return format_text("%" PRIu64, value);
}

/* Sizes matter only if such a value passes between the files, which a linker cannot tell. */
static void report_conflict(const struct arm_combination *all, enum arm_tag tag, uint64_t own,
                            const char *file, const struct processor_options *options)
{
    if (options->ignores_mismatches || (tag == TAG_ENUM_SIZE && options->ignores_enum_sizes)
        || (tag == TAG_WCHAR_T && options->ignores_wchar_sizes))
        return;
    report(tag == TAG_ENUM_SIZE || tag == TAG_WCHAR_T ? SEVERITY_WARNING : SEVERITY_ERROR,
           "%s: %s is %s, but in %s it is %s", file, rules[tag].subject, name_of_value(tag, own),
           all->sources[tag], name_of_value(tag, all->attributes.numbers[tag]));
}

/* Some attributes say nothing about code that has no floating-point numbers, or no such instructions. */
static bool applies_to(const struct arm_attributes *attributes, enum arm_tag tag)
{
    if (tag == TAG_VFP_ARGS)
        return attributes->numbers[TAG_FP_NUMBER_MODEL];
    return tag != TAG_HARD_FP_USE || attributes->numbers[TAG_FP_ARCH];
}

static uint64_t combine(const struct arm_attributes *earlier, const struct arm_attributes *own,
                        enum arm_tag tag)
{
    if (earlier->numbers[tag] == own->numbers[tag] || !applies_to(earlier, tag))
        return applies_to(own, tag) || !earlier->numbers[tag] ? own->numbers[tag] : earlier->numbers[tag];
    if (!applies_to(own, tag))
        return earlier->numbers[tag];
    return (rules[tag].combine ? rules[tag].combine : take_larger)(earlier->numbers[tag], own->numbers[tag]);
}

/* The processor's name goes with the architecture, and a claim to conform must be everyone's. */
static void combine_texts(struct arm_attributes *all, const struct arm_attributes *earlier,
                          const struct arm_attributes *own)
{
    uint64_t architecture = all->numbers[TAG_CPU_ARCH];
    for (enum arm_tag tag = TAG_CPU_RAW_NAME; tag <= TAG_CPU_NAME; tag++) {
        if (architecture != earlier->numbers[TAG_CPU_ARCH] || !all->texts[tag])
            all->texts[tag] = architecture == own->numbers[TAG_CPU_ARCH] ? own->texts[tag] : NULL;
    }
    const char *claim = own->texts[TAG_CONFORMANCE];
    if (all->texts[TAG_CONFORMANCE] && !(claim && text_equals(claim, all->texts[TAG_CONFORMANCE])))
        all->texts[TAG_CONFORMANCE] = NULL;
    if (own->numbers[TAG_COMPATIBILITY] > earlier->numbers[TAG_COMPATIBILITY])
        all->texts[TAG_COMPATIBILITY] = own->texts[TAG_COMPATIBILITY];
}

void arm_combine_attributes(struct arm_combination *all, const struct arm_attributes *own, const char *file,
                            const struct processor_options *options)
{
    const char *toolchain = own->texts[TAG_COMPATIBILITY] ? own->texts[TAG_COMPATIBILITY] : "";
    if (own->numbers[TAG_COMPATIBILITY] && !text_equals(toolchain, "gnu") && !options->ignores_mismatches)
        report_error("%s: it can be linked only by the toolchain '%s'", file, toolchain);
    if (!all->has_any)
        all->attributes = *own;
    const struct arm_attributes earlier = all->attributes;
    for (enum arm_tag tag = 0; tag < ARM_TAG_COUNT; tag++) {
        uint64_t value = combine(&earlier, own, tag);
        if (value == CONFLICT && value != own->numbers[tag] && rules[tag].subject) {
            report_conflict(all, tag, own->numbers[tag], file, options);
            continue;
        }
        if (!all->has_any || value != earlier.numbers[tag] || !applies_to(&earlier, tag))
            all->sources[tag] = file;
        all->attributes.numbers[tag] = value;
    }
    combine_texts(&all->attributes, &earlier, own);
    all->has_any = true;
}

void arm_check_library(const struct arm_combination *all, const struct arm_attributes *own, const char *file,
                       const struct processor_options *options)
{
    if (all->has_any && combine(&all->attributes, own, TAG_VFP_ARGS) == CONFLICT)
        report_conflict(all, TAG_VFP_ARGS, own->numbers[TAG_VFP_ARGS], file, options);
}
