/* Finds the family of a section from its name. */
#include "sections/family.h"

#include "base/text.h"
#include "sections/known_sections.h"

#include <ctype.h>

/* Linkonce sections predate COMDAT groups: ".gnu.linkonce.t.NAME" is a ".text.NAME" of which one copy is
 * kept. */
static const struct {
    const char *kind;
    enum family family;
} kinds[] = {
    { "t.", FAMILY_TEXT },  { "r.", FAMILY_RODATA }, { "d.rel.ro.", FAMILY_DATA_RELRO },
    { "d.", FAMILY_DATA },  { "b.", FAMILY_BSS },    { "td.", FAMILY_TDATA },
    { "tb.", FAMILY_TBSS },
};

const char *linkonce_kind_of(enum family family)
{
    for (size_t i = 0; i < ARRAY_LENGTH(kinds); i++) {
        if (kinds[i].family == family)
            return kinds[i].kind;
    }
    return NULL;
}

static enum family linkonce_family(const char *kind)
{
    for (size_t i = 0; i < ARRAY_LENGTH(kinds); i++) {
        if (starts_with(kind, kinds[i].kind))
            return kinds[i].family;
    }
    return FAMILY_NONE;
}

enum family family_of(const char *name, bool allocated)
{
    size_t length = strnlen(name, LONGER_THAN_KNOWN_NAMES);
    enum family end = allocated ? FAMILY_COMMON : FAMILY_COUNT;
    for (enum family family = allocated ? FAMILY_NONE + 1 : FAMILY_COMMENT; family < end; family++) {
        if (row_matches(&known_sections[family], name, length))
            return family;
    }
    const char *linkonce = ".gnu.linkonce.";
    return allocated && starts_with(name, linkonce) ? linkonce_family(name + strlen(linkonce)) : FAMILY_NONE;
}

bool is_debug_name(const char *name)
{
    return starts_with(name, ".debug") || starts_with(name, ".zdebug") || starts_with(name, ".stab")
           || text_equals(name, ".line") || starts_with(name, ".gnu.linkonce.wi.");
}

bool is_c_identifier(const char *name)
{
    for (const char *letter = name; *letter; letter++) {
        if (!isalnum((unsigned char)*letter) && *letter != '_')
            return false;
    }
    return name[0] != '\0';
}
