/* Finds input files along the library path. */
#pragma once

#include "base/mapped_file.h"
#include "options/options.h"
#include "script/script.h"
#include "targets/target.h"

struct search_path {
    const struct options *options;
    const struct script *script;
    const struct target *target; /* NULL while the target is unknown, and then any file will do. */
};

/* Returns an empty string if there is no sysroot. */
const char *sysroot_of(const struct search_path *path);

/* The directories that -l looks in: first those that options give, then those of scripts and the system. */
string_vector list_library_directories(const struct search_path *path);
void add_given_directories(string_vector *directories, const struct search_path *path);
void add_standard_directories(string_vector *directories, const struct search_path *path);

/* The directories that are searched without any option or script, not yet under the sysroot. */
string_vector list_built_in_directories(const struct options *options, const struct target *target);

/* If there are many -l and many -L options, lists each directory once, to speed up all later searches. Call
 * it after the -T scripts are read. */
void index_long_search_path(const struct search_path *path);

/* map_file, with the note that --verbose prints. */
const struct mapped_file *attempt_to_open(const struct search_path *path, const char *name);

/* Whether `cause`, the errno from opening the path, means that no file is there, so that a search may go
 * on. */
bool means_absence(const char *path, int cause);

/* Searches for -lNAME. Returns NULL, and reports no error, if it is not found. */
const struct mapped_file *try_library(const struct search_path *path, const char *name, bool static_only);

/* These three report an error and return NULL if the file is not found. Searches skip files for another
 * target. */
const struct mapped_file *find_library(const struct search_path *path, const char *name, bool static_only);
const struct mapped_file *open_named_file(const struct search_path *path, const char *name);
const struct mapped_file *find_file_for_script(const struct search_path *path, const char *name,
                                               const char *script_path);

/* Finds a script of any kind. `role` says in the error message what kind it is. */
const struct mapped_file *find_script(const struct search_path *path, const char *name, const char *role);

/* Returns the target of an ELF file or of an archive's first member, or NULL. `is_elf` then tells an unknown
 * target from a file that is not ELF. */
const struct target *guess_target(const struct mapped_file *file, bool *is_elf);
