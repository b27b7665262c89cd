#include "sections/family.h"

#include "base/text.h"

#include <ctype.h>

#define FAMILY(name, output_name, takes_suffix, always_kept) \
    { \
        name, output_name, sizeof(name) - 1, takes_suffix, always_kept \
    }
#define PREFIX(name) FAMILY(name, name, true, false)
#define EXACT(name) FAMILY(name, name, false, false)

const struct family_description families[FAMILY_COUNT] = {
    [FAMILY_TEXT_UNLIKELY] = FAMILY(".text.unlikely", ".text", true, false),
    [FAMILY_TEXT_EXIT] = FAMILY(".text.exit", ".text", true, false),
    [FAMILY_TEXT_STARTUP] = FAMILY(".text.startup", ".text", true, false),
    [FAMILY_TEXT_HOT] = FAMILY(".text.hot", ".text", true, false),
    [FAMILY_TEXT_SORTED] = FAMILY(".text.sorted", ".text", true, false),
    [FAMILY_TEXT] = PREFIX(".text"),
    [FAMILY_RODATA] = PREFIX(".rodata"),
    [FAMILY_DATA_RELRO] = PREFIX(".data.rel.ro"),
    [FAMILY_DATA] = PREFIX(".data"),
    [FAMILY_BSS_RELRO] = EXACT(".bss.rel.ro"),
    [FAMILY_COPIES] = FAMILY(".dynbss", ".bss", false, false),
    [FAMILY_BSS] = PREFIX(".bss"),
    [FAMILY_EXCEPTION_TABLE] = PREFIX(".gcc_except_table"),
    [FAMILY_EH_FRAME] = EXACT(".eh_frame"),
    [FAMILY_TDATA] = PREFIX(".tdata"),
    [FAMILY_TBSS] = PREFIX(".tbss"),
    [FAMILY_INIT_ARRAY] = FAMILY(".init_array", ".init_array", true, true),
    [FAMILY_FINI_ARRAY] = FAMILY(".fini_array", ".fini_array", true, true),
    [FAMILY_PREINIT_ARRAY] = FAMILY(".preinit_array", ".preinit_array", true, true),
    [FAMILY_CTORS] = FAMILY(".ctors", ".ctors", true, true),
    [FAMILY_DTORS] = FAMILY(".dtors", ".dtors", true, true),
    [FAMILY_INIT] = FAMILY(".init", ".init", false, true),
    [FAMILY_FINI] = FAMILY(".fini", ".fini", false, true),
    [FAMILY_JAVA_CLASSES] = FAMILY(".jcr", ".jcr", false, true),
    [FAMILY_LARGE_TEXT] = PREFIX(".ltext"),
    [FAMILY_LARGE_RODATA] = PREFIX(".lrodata"),
    [FAMILY_LARGE_DATA] = PREFIX(".ldata"),
    [FAMILY_LARGE_BSS] = PREFIX(".lbss"),
    [FAMILY_COMMON] = FAMILY("COMMON", ".bss", false, false),
    [FAMILY_TLS_COMMON] = FAMILY(".tcommon", ".tbss", false, false),
    [FAMILY_LARGE_COMMON] = FAMILY("LARGE_COMMON", ".lbss", false, false),
    [FAMILY_COMMENT] = EXACT(".comment"),
    [FAMILY_DEBUG_ARANGES] = EXACT(".debug_aranges"),
    [FAMILY_DEBUG_INFO] = EXACT(".debug_info"),
    [FAMILY_DEBUG_ABBREV] = EXACT(".debug_abbrev"),
    [FAMILY_DEBUG_LINE] = EXACT(".debug_line"),
    [FAMILY_DEBUG_FRAME] = EXACT(".debug_frame"),
    [FAMILY_DEBUG_STR] = EXACT(".debug_str"),
    [FAMILY_DEBUG_LOC] = EXACT(".debug_loc"),
    [FAMILY_DEBUG_RANGES] = EXACT(".debug_ranges"),
    [FAMILY_DEBUG_ADDR] = EXACT(".debug_addr"),
    [FAMILY_DEBUG_LINE_STR] = EXACT(".debug_line_str"),
    [FAMILY_DEBUG_LOCLISTS] = EXACT(".debug_loclists"),
    [FAMILY_DEBUG_MACRO] = EXACT(".debug_macro"),
    [FAMILY_DEBUG_RNGLISTS] = EXACT(".debug_rnglists"),
    [FAMILY_DEBUG_STR_OFFSETS] = EXACT(".debug_str_offsets"),
    [FAMILY_DEBUG_NAMES] = EXACT(".debug_names"),
};

/* What came before section groups: ".gnu.linkonce.t.NAME" is a ".text.NAME" of which one copy is kept. */
static enum family linkonce_family(const char *kind)
{
    static const struct {
        const char *kind;
        enum family family;
    } kinds[] = {
        { "t.", FAMILY_TEXT },  { "r.", FAMILY_RODATA }, { "d.rel.ro.", FAMILY_DATA_RELRO },
        { "d.", FAMILY_DATA },  { "b.", FAMILY_BSS },    { "td.", FAMILY_TDATA },
        { "tb.", FAMILY_TBSS },
    };
    for (size_t i = 0; i < ARRAY_LENGTH(kinds); i++) {
        if (starts_with(kind, kinds[i].kind))
            return kinds[i].family;
    }
    return FAMILY_NONE;
}

enum family family_of(const char *name, bool allocated)
{
    const size_t longer_than_any = 32;
    size_t length = strnlen(name, longer_than_any);
    enum family end = allocated ? FAMILY_COMMON : FAMILY_COUNT;
    for (enum family family = allocated ? FAMILY_NONE + 1 : FAMILY_COMMENT; family < end; family++) {
        const struct family_description *row = &families[family];
        if (length < row->length
            || (length > row->length && (name[row->length] != '.' || !row->takes_suffix)))
            continue;
        if (name[1] == row->name[1] && memcmp(name, row->name, row->length) == 0)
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
