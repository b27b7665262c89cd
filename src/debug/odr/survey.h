/* Finds the names that objects may define differently. A first pass over all objects reduces each class,
 * function and variable to two hashes: of its name, and of its layout or place. A second pass goes back
 * for the details of the few names that have more than one. */
#pragma once

#include "debug/odr/class_layout.h"
#include "debug/odr/places.h"

/* One way in which a name is defined. */
struct variant {
    uint32_t rank; /* The first object that has it. */

    /* The second pass fills in the rest. */
    const char *name; /* NULL if it turns out to be exempt. */
    struct defining_place place;
    const struct class_layout *layout; /* NULL for a function or variable. */
    uint64_t identity;                 /* Variants that differ in this are different classes. */
};

/* The variants of one name, in order of rank. */
struct suspect {
    struct variant **variants;
    size_t count;
};

struct survey {
    VECTOR(struct suspect) suspects; /* In an order that depends only on their names. */
    /* By rank: the program's objects, and then its shared libraries in the form of objects. */
    VECTOR(const struct linked_object *) files;
    bool *is_cplusplus; /* By rank. */
};

void survey_definitions(struct survey *survey, const struct program *program);
