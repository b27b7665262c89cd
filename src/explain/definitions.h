/* Every definition in the inputs, also those that the link could not use. Only a failing link asks. */
#pragma once

#include "symbols/program.h"

enum availability {
    DEFINED_GLOBALLY,
    DEFINED_LOCALLY,     /* Static, in an object. */
    DEFINED_HIDDEN,      /* In a shared library that does not export it. */
    DEFINED_OLD_VERSION, /* In a shared library, for programs that were linked long ago. */
};

struct definition {
    const char *name;
    enum availability availability;
    const struct object *object; /* One of these two. */
    const struct library *library;
    uint32_t rank; /* Of the object; zero unless it is linked. */
    uint32_t index;
};

/* Called on any thread. One thread sees all of a `source`; sources are numbered in a stable order. */
typedef void definition_visitor(void *context, size_t source, const struct definition *definition);
void visit_definitions(const struct program *program, definition_visitor *visit, void *context);

/* "file.o (src/file.c:12)", or as much of that as is known. */
const char *describe_definition(const struct program *program, const struct definition *definition);

/* An index leaves out the members without global symbols. This lists the file afresh, up to any damage. */
const struct archive *with_all_members(const struct archive *archive);
