/* An update moves a section that has grown to the end of its output section. That is harmless if the compiler
 * named the section, as it names .data, or .data.count for the variable `count` under -fdata-sections.
 *
 * A programmer who writes __attribute__((section(".data.table"))) may instead be building a table from
 * several objects, between a first and a last marker. Sections with such a name are ordered: they keep their
 * places and sizes, or the link is a full one. The state lists their keys, because the section of a single
 * entry can look like a compiler's. glibc's own names, such as .text.avx, are known to mean no order.
 *
 * A plain .data section is ordered too if it has only static variables, none of which its object uses. A
 * program can reach those only by walking there from a marker. And an empty section with a global label is
 * such a marker, so all sections of its name are ordered. Markers with a size are known by their names (see
 * marker_pairs.h), or by the shape of their table (see update/marked_tables.h). */
#pragma once

#include "link.h"
#include "relink/incremental/store/state.h"

/* Identifies the sections of one name in one output section. Code in a COMDAT group goes by its signature. */
uint64_t key_of_place(const struct layout *layout, uint32_t section);

/* Stands for all the sections in an output section. */
uint64_t key_of_output(uint32_t output);

typedef VECTOR(uint64_t) key_vector;

/* The keys of the object's live sections that a programmer seems to have named. `state` is NULL in a full
 * link. */
key_vector find_ordered_sections(const struct layout *layout, const struct linked_object *object,
                                 struct state *state);

/* For a full link: stores those of all objects. */
void record_ordered_sections(struct state *state, const key_vector *keys, size_t count);

bool is_ordered_key(struct state *state, uint64_t key);
