/* Checks the output format and architecture that options and scripts ask for. */
#include "layout/assign/format.h"

#include <fnmatch.h>

static void complain(struct script_name name, const char *message)
{
    if (name.location.source)
        report_script_error(name.location, "%s", message);
    else
        report_error("%s", message);
}

/* "i386:x86-64" and "sparc:v9a" name a family and a machine in it. As in GNU ld, only the family counts. */
static void check_architecture(const struct target *target, struct script_name architecture)
{
    if (!architecture.name)
        return;
    const char *family = copy_text(architecture.name, strcspn(architecture.name, ":"));
    if (fnmatch(target->family_pattern, family, FNM_CASEFOLD) != 0)
        complain(architecture, format_text("the architecture %s is not that of this link, which is %s",
                                           architecture.name, target->architecture));
}

bool choose_format(const struct program *program)
{
    const struct script *script = &program->inputs->script;
    const char *option = program->options->placement.format;
    struct script_name format = option ? (struct script_name){ .name = option } : script->format;
    check_architecture(program->target, script->architecture);
    if (!format.name || text_equals(format.name, "elf")
        || text_equals(format.name, program->target->format_name))
        return false;
    if (!text_equals(format.name, "binary"))
        complain(format, format_text("cannot write the format %s\n  note: this link can write %s or binary",
                                     format.name, program->target->format_name));
    else if (program->options->kind == OUTPUT_RELOCATABLE)
        complain(format, "a relocatable output cannot have the format binary");
    return true;
}
