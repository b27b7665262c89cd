#include "base/demangle.h"

#include "base/scheduler.h"
#include "base/text.h"
#include "base/vector.h"

#include <libiberty/demangle.h>
#include <setjmp.h>
#include <stdlib.h>

enum {
    LONGEST_SPELLING = MIB,
    LONGEST_MANGLED_NAME = 4096, /* Even if it nests at every letter, 1 MiB of stack is enough. */
};

struct speller {
    _Alignas(CACHE_LINE) char_vector text;
    jmp_buf way_out;
};

bool is_short_enough_to_demangle(const char *name)
{
    return strnlen(name, LONGEST_MANGLED_NAME + 1) <= LONGEST_MANGLED_NAME;
}

/* longjmp is the only way to stop libiberty. It keeps a C++ name's parts on the stack, so they do not
 * leak. */
static void add_piece(const char *piece, size_t length, void *context)
{
    struct speller *speller = context;
    if (length)
        memcpy(EXTEND(&speller->text, length), piece, length);
    if (speller->text.count > LONGEST_SPELLING)
        longjmp(speller->way_out, 1);
}

/* Old Rust names are valid C++ names too, so Rust comes first. */
static bool spell(struct speller *speller, const char *name, int options)
{
    speller->text.count = 0;
    if (options & DMGL_JAVA)
        return java_demangle_v3_callback(name, add_piece, speller);
    if (!(options & DMGL_GNU_V3) && rust_demangle_callback(name, options, add_piece, speller))
        return true;
    speller->text.count = 0;
    return cplus_demangle_v3_callback(name, options, add_piece, speller);
}

char *demangle_briefly(const char *name, int options)
{
    static struct speller spellers[MAX_THREADS];
    struct speller *speller = &spellers[thread_number()];
    if (setjmp(speller->way_out))
        append_string(&speller->text, "...");
    else if (spell(speller, name, options))
        PUSH(&speller->text, '\0');
    else
        return NULL;
    return speller->text.items;
}

const char *demangle(const char *name)
{
    const int options = DMGL_PARAMS | DMGL_ANSI;
    if (!starts_with(name, "_D"))
        return copy_or_null(demangle_briefly(name, options));
    char *readable = is_short_enough_to_demangle(name) ? dlang_demangle(name, options) : NULL;
    const char *copy = copy_or_null(readable);
    free(readable);
    return copy;
}
