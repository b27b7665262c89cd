/* Finds input files along the library path. */
#pragma once

#include "base/mapped_file.h"
#include "options/options.h"
#include "script/script.h"
#include "targets/target.h"

struct search_path {
    const struct options *options;
    const struct script *script;
    const struct target *target; /* NULL while it is unknown, and then any file will do. */
};

/* Empty if there is none. */
const char *sysroot_of(const struct search_path *path);

/* The directories that -l looks in: first those that options give, then those of scripts and the system. */
string_vector list_library_directories(const struct search_path *path);
void add_given_directories(string_vector *directories, const struct search_path *path);
void add_standard_directories(string_vector *directories, const struct search_path *path);

/* With many -l and many -L, has each directory listed once, for all later searches. The -T scripts must
 * have been read. */
void index_long_search_path(const struct search_path *path);

/* map_file, with the note that --verbose prints. */
const struct mapped_file *attempt_to_open(const struct search_path *path, const char *name);

/* Whether that errno from opening the path says that no file is there, so that a search may go on. */
bool means_absence(const char *path, int cause);

/* NULL, with no error, if it is not there. */
const struct mapped_file *try_library(const struct search_path *path, const char *name, bool static_only);

/* Each returns NULL after reporting an error. Files for another target are passed over. */
const struct mapped_file *find_library(const struct search_path *path, const char *name, bool static_only);
const struct mapped_file *open_named_file(const struct search_path *path, const char *name);
const struct mapped_file *find_file_for_script(const struct search_path *path, const char *name,
                                               const char *script_path);

/* The same for any kind of script, which `role` names in the error. */
const struct mapped_file *find_script(const struct search_path *path, const char *name, const char *role);

/* The target of an ELF file, or of an archive's first member. `is_elf` tells unknown from none. */
const struct target *guess_target(const struct mapped_file *file, bool *is_elf);
