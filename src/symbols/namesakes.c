/* A program exports every name that one of its libraries has, so that its own definition is used throughout.
 * That would be fatal for
 *
 *     int nice = 5;        in the program
 *     nice(0);             in a library, which means the C library's nice@GLIBC_2.2.5
 *
 * So, as in GNU ld, a definition does not replace a versioned one of another type. It is still exported if
 * some library defines the name in any other way, or refers to it without a version. */
#include "symbols/namesakes.h"

#include "symbols/exports.h"

enum evidence {
    NO_EVIDENCE,
    HAS_NAMESAKE,
    IS_MEANT,
};

static unsigned plain_type(unsigned type)
{
    return type == STT_GNU_IFUNC ? STT_FUNC : type == STT_COMMON ? STT_OBJECT : type;
}

static bool types_differ(unsigned left, unsigned right)
{
    return left != STT_NOTYPE && right != STT_NOTYPE && plain_type(left) != plain_type(right);
}

static enum evidence evidence_from(const struct library *library, uint32_t index, const struct symbol *own)
{
    enum library_role role = library->roles[index];
    if (!library_version_of(library, index))
        return IS_MEANT;
    if (role_defines_any_version(role)
        && types_differ(own->type, symbol_type(&library->table.symbols[index])))
        return HAS_NAMESAKE;
    return role_defines_name(role) ? IS_MEANT : NO_EVIDENCE;
}

struct finding {
    uint32_t symbol;
    enum evidence evidence;
};

typedef VECTOR(struct finding) finding_vector;

static void examine_library(const struct program *program, const struct library *library,
                            finding_vector *findings)
{
    const struct symbol *symbols = program->symbols;
    const uint32_t *ids = library->symbol_ids;
    for (uint32_t i = library->table.first_global, end = library->table.count; i < end; i++) {
        if (UNLIKELY(symbols[ids[i]].flags & SYMBOL_EXPORTED))
            PUSH(findings, (struct finding){ ids[i], evidence_from(library, i, &symbols[ids[i]]) });
    }
}

void keep_namesakes_private(struct program *program)
{
    if (!is_executable(program->options))
        return;
    finding_vector findings = { 0 };
    FOR_EACH(library, &program->inputs->libraries) {
        if ((*library)->linked || (*library)->is_indirect)
            examine_library(program, *library, &findings);
    }
    /* First hide every symbol that has a namesake. Then export it again if any library really means it. */
    FOR_EACH(finding, &findings) {
        if (finding->evidence == HAS_NAMESAKE && !is_exported_on_request(program, finding->symbol))
            WRITABLE_AT(program->symbols, finding->symbol).flags &= ~SYMBOL_EXPORTED;
    }
    FOR_EACH(finding, &findings) {
        if (finding->evidence == IS_MEANT)
            WRITABLE_AT(program->symbols, finding->symbol).flags |= SYMBOL_EXPORTED;
    }
}
