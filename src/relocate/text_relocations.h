/* Dynamic relocations in read-only input sections. Whether the loader may write there depends on the output
 * section, and so on which of its members stay; the scan therefore only lists them. */
#pragma once

#include "explain/undefined.h"
#include "layout/layout.h"
#include "relocate/complaints.h"

struct text_relocation {
    struct reference reference;
    const struct howto *howto;
};

typedef VECTOR(struct text_relocation) text_relocation_vector;

/* Unless each is an error, one stands for its whole section. */
static inline void note_text_relocation(text_relocation_vector *list, const struct options *options,
                                        struct text_relocation relocation)
{
    if (!options->allow_text_relocations || list->count == 0
        || list->items[list->count - 1].reference.section != relocation.reference.section)
        PUSH(list, relocation);
}

/* `lists` is by thread. True if the output needs DT_TEXTREL; complains if the options say so. */
bool check_text_relocations(const struct layout *layout, const text_relocation_vector *lists);
