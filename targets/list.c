/* The targets that this linker knows. */
#include "base/text.h"
#include "targets/target.h"

#define EACH_TARGET(DO) \
    DO(x86_64_target) DO(i386_target) DO(sparc64_target) DO(sparc32_target) DO(aarch64_target)

#define DECLARE(name) extern const struct target name;
#define ADDRESS_OF(name) &(name),

EACH_TARGET(DECLARE)

const struct target *const all_targets[] = { EACH_TARGET(ADDRESS_OF) NULL };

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
