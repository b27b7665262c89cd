/* The options that name inputs, or say how to find and read them. */
#pragma once

#include "options/options.h"

/* Call this once all options are read. Builds write "-Bstatic -lname -Bdynamic" whatever the kind of link,
 * and that must not give a shared C library to the start files of a static program. */
void keep_program_static(struct options *options);

/* Once all options are read, adds the script of -dT, unless -T names one. */
void add_default_script(struct options *options);
