/* The targets that this linker knows. */
#include "targets/target.h"

#include "base/text.h"

#include <errno.h>

/* clang-format off */
#define EACH_TARGET(DO) \
    DO(x86_64_target) DO(i386_target) \
    DO(sparc64_target) DO(sparc32_target) \
    DO(aarch64_target) DO(aarch64_bare_metal_target) \
    DO(arm_bare_metal_target) DO(arm_target) \
    DO(riscv64_target) DO(riscv64_single_target) DO(riscv64_soft_target) \
    DO(riscv32_target) DO(riscv32_single_target) DO(riscv32_soft_target)
/* clang-format on */

#define DECLARE(name) extern const struct target name;
#define ADDRESS_OF(name) &(name),

EACH_TARGET(DECLARE)

const struct target *const all_targets[] = { EACH_TARGET(ADDRESS_OF) NULL };

#if defined(__aarch64__)
#define HOST_TARGET aarch64_target
#elif defined(__arm__)
#define HOST_TARGET arm_target
#elif defined(__riscv) && __riscv_xlen == 64
#define HOST_TARGET riscv64_target
#elif defined(__i386__)
#define HOST_TARGET i386_target
#elif defined(__sparc__) && defined(__arch64__)
#define HOST_TARGET sparc64_target
#elif defined(__sparc__)
#define HOST_TARGET sparc32_target
#else
#define HOST_TARGET x86_64_target
#endif

const struct target *default_target(void)
{
    static const struct {
        const char *prefix;
        const struct target *target;
    } names[] = {
        { "x86_64-", &x86_64_target },   { "i686-", &i386_target },          { "aarch64-", &aarch64_target },
        { "arm-linux-", &arm_target },   { "arm-", &arm_bare_metal_target }, { "riscv64-", &riscv64_target },
        { "riscv32-", &riscv32_target }, { "sparc64-", &sparc64_target },
    };
    for (size_t i = 0; i < ARRAY_LENGTH(names); i++) {
        if (starts_with(program_invocation_short_name, names[i].prefix))
            return names[i].target;
    }
    return &HOST_TARGET;
}

const struct target *find_target(const char *name)
{
    for (const struct target *const *target = all_targets; *target; target++) {
        if (text_equals(name, (*target)->emulation) || text_equals(name, (*target)->format_name))
            return *target;
    }
    return NULL;
}

const struct target *target_of_file(const struct elf_file *file)
{
    uint16_t machine = file->header->machine;
    for (const struct target *const *target = all_targets; *target && machine != EM_NONE; target++) {
        if ((*target)->format == file->format
            && ((*target)->machine == machine || (*target)->other_machine == machine))
            return *target;
    }
    return NULL;
}

bool links_with(const struct target *own, const struct target *target)
{
    return own == target || (own && text_equals(own->format_name, target->format_name));
}

static bool is_severity(const char *suffix)
{
    return text_equals(suffix, "=none") || text_equals(suffix, "=warning") || text_equals(suffix, "=error");
}

const struct property_keyword *find_property_keyword(const struct target *target, const char *keyword)
{
    for (const struct property_keyword *row = target->property_keywords; row && row->keyword; row++) {
        if (!starts_with(keyword, row->keyword))
            continue;
        const char *suffix = keyword + strlen(row->keyword);
        if (!*suffix || (takes_severity(row) && is_severity(suffix)))
            return row;
    }
    return NULL;
}
