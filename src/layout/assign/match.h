/* Finds the input section statement of a script that takes a section. A look-up costs about the same
 * however many patterns there are, and any number of threads may do one. */
#pragma once

#include "base/pattern_set.h"
#include "layout/layout.h"

/* A selector is one section pattern of a script, with the place where its matches go. */
struct selector {
    const struct section_description *section;
    const struct statement *statement;
    const struct section_pattern *pattern;
    struct output_section *output; /* NULL for /DISCARD/. */
    uint32_t rule;
    bool is_void;     /* Its section's ONLY_IF_RO or ONLY_IF_RW is false. */
    bool is_appended; /* It is from an implicit script, without INSERT. */
};

/* A zeroed matcher is empty. */
struct matcher {
    VECTOR(struct selector) selectors; /* In the script's order. */
    VECTOR(struct file_group *) groups;
    struct string_map groups_by_pattern;
    struct pattern_set file_names; /* Parallel to `groups`. */
};

/* The part of a matcher that applies to one object. */
struct object_matcher {
    const struct matcher *matcher;
    const struct linked_object *object;
    VECTOR(const struct file_group *) groups;
};

void add_selector(struct matcher *matcher, struct selector selector);

struct object_matcher matcher_for_object(const struct matcher *matcher, const struct linked_object *object);

/* Returns the first selector after `previous` that matches the section, or NULL. If `previous` is NULL, all
 * are tried. */
const struct selector *next_selector(const struct object_matcher *matcher,
                                     const struct input_section *section, const struct selector *previous);

/* For a synthetic section that no selector matches, tries the names that GNU ld would give it. GNU ld names
 * dynamic relocations after the section that they apply to, and scripts list those names. */
const struct selector *selector_by_other_name(const struct object_matcher *matcher,
                                              const struct input_section *section);

/* What file patterns are compared with: for a member, its name within the archive. */
static inline const char *name_for_patterns(const struct object *object)
{
    return object->member_name ? object->member_name : object->path;
}
