/* Finds where in the source something is defined, and whether two such places are the same. */
#pragma once

#include "debug/dwarf/reader.h"
#include "debug/odr/findings.h"

struct defining_file {
    const char *full_path; /* With the build directory, and without "." and "..". */
    const char *real_path; /* With "." and ".." left in, which matters if there are symbolic links. */
    const uint8_t *digest;
    uint64_t hash; /* Of `full_path`. */
};

struct defining_place {
    const struct defining_file *file; /* NULL if the place is unknown. */
    uint32_t line;
    bool is_from_gcc;
};

/* The files of one unit, worked out when they are first wanted. */
struct place_finder {
    const struct unit *unit;
    struct line_table *lines;
    bool has_files;
    bool is_from_gcc;
    VECTOR(const struct defining_file *) files;
};

void start_places(struct place_finder *finder, const struct unit *unit, struct line_table *lines);
struct defining_place place_of_die(struct place_finder *finder, const struct die *die);

/* "file.h:12", or NULL. */
const char *describe_defining_place(struct defining_place place);

/* Both places must be known. They may be the same even if the header has another path, or was copied. */
bool is_one_definition(struct findings *findings, struct defining_place left, struct defining_place right);
