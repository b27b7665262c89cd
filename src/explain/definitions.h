/* Lists every definition in the inputs, including those that the link could not use. Only a failing link
 * needs this. */
#pragma once

#include "symbols/program.h"

enum availability {
    DEFINED_GLOBALLY,
    DEFINED_LOCALLY,     /* Static, in an object. */
    DEFINED_HIDDEN,      /* In a shared library (DSO) that does not export it. */
    DEFINED_OLD_VERSION, /* In a shared library, but not as the default version. */
};

struct definition {
    const char *name;
    enum availability availability;
    const struct object *object; /* Either this or `library` is set. */
    const struct library *library;
    uint32_t rank; /* The object's rank, or zero if it is not linked. */
    uint32_t index;
};

/* Called on any thread. `source` numbers the object, library or archive, the same way in every run. All
 * definitions of one source are visited by one thread. */
typedef void definition_visitor(void *context, size_t source, const struct definition *definition);
void visit_definitions(const struct program *program, definition_visitor *visit, void *context);

/* "file.o (src/file.c:12)", or as much of that as is known. */
const char *describe_definition(const struct program *program, const struct definition *definition);

/* An archive's index leaves out members without global symbols. This reads the archive again and lists every
 * member, stopping at any damage. */
const struct archive *with_all_members(const struct archive *archive);
