/* For -e: the .dwo files that a program or library refers to. */
#pragma once

#include "dwp/units.h"

struct skeleton {
    uint64_t id;
    const char *path; /* Of its .dwo file. */
};

struct skeleton_list {
    const char *holder;
    const struct elf_file *elf;
    VECTOR(struct skeleton) units;
    string_vector paths; /* Each .dwo file once. */
};

void read_skeletons(struct skeleton_list *list, const char *path);

/* Reports each skeleton whose unit is not among those chosen. */
void check_skeletons(const struct skeleton_list *list, const struct packing *packing);
