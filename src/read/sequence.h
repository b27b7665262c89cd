/* Builds the sequence of inputs from opened files, recognizing each kind by its contents. It is not
 * thread-safe. */
#pragma once

#include "read/dependency_search.h"
#include "read/inputs.h"

struct sequencer {
    struct inputs *inputs;
    struct search_path path;
    struct dependency_search dependency_search;
    struct string_map archives;     /* By file identity. */
    struct string_map libraries;    /* By soname. */
    struct string_map dependencies; /* By DT_NEEDED name, which may not be the soname. */
    struct archive *loose_objects;  /* The current --start-lib collection, or NULL. */
    unsigned group_depth;
    unsigned script_depth;
    unsigned scripts_read;
};

/* These report their errors. `file` may be NULL, if it could not be opened. `library_name` is the argument
 * of the -l that found it, if any. */
void add_file(struct sequencer *sequencer, const struct mapped_file *file, struct input_state state,
              const char *library_name);
void add_library(struct sequencer *sequencer, const struct mapped_file *file, struct input_state state,
                 const char *fallback_soname);
void add_file_for_script(struct sequencer *sequencer, struct script_name named, struct input_state state);
struct object *add_object(struct sequencer *sequencer, const char *path, struct object_source source);
void add_group_mark(struct sequencer *sequencer, bool start);
void start_loose_objects(struct sequencer *sequencer, struct input_state state);

bool read_script(struct sequencer *sequencer, const struct mapped_file *file);

/* Adds the files that scripts have named, from `begin` to `end` in `script.inputs`. */
void add_script_inputs(struct sequencer *sequencer, size_t begin, size_t end, struct input_state state);
