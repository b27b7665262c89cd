/* Makes the qualified names of the gdb index, such as "std::vector<long>::size". A scope's part of them is
 * put together and respelled only once in each unit. */
#pragma once

#include "base/intern.h"
#include "debug/dwarf/scopes.h"

/* A name is listed as gdb spells it, and also as the compiler did if gdb may fail to respell it. */
struct spellings {
    struct intern_key respelled;
    struct intern_key original; /* Its text is NULL if it is not needed. */
};

/* Each thread has one. It starts zeroed. */
struct qualifier {
    bool respells;                  /* The unit's names are C++. */
    VECTOR(struct prefix) prefixes; /* By scope. */
    char_vector texts;
    struct scratch spelling;
    char *next_byte; /* Space for the results. */
    size_t room;
};

/* Call it once the unit's scopes are all known. */
void start_qualifying(struct qualifier *qualifier, const struct walk *walk);

/* The results last as long as `name` does. With TOP_SCOPE, there need be no walk. */
struct spellings qualify_name(struct qualifier *qualifier, struct walk *walk, uint32_t scope,
                              const char *name);
