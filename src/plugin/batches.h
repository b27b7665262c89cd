/* --wrap and --defsym redirect the calls from one file to another. GCC knows nothing of that: it binds or
 * inlines any call whose two ends it compiles together, and nothing is left to redirect.
 *
 *     gcc -flto main.o wrapper.o price.o -Wl,--wrap=price       main.o calls price, which price.o defines
 *
 * So a file that defines such a name is compiled in a batch of its own, here price.o, and all the others in
 * the main batch. To each batch, the files of the others look like machine code.
 *
 * GCC inlines a weak definition that has lost to machine code. So where one file's weak definition loses to
 * another's, both stay in the main batch. */
#pragma once

#include "plugin/session.h"

enum {
    MAIN_BATCH = 0
};

/* Sets each claimed file's batch. Returns the files outside the main batch, in order from batch 1. */
plugin_file_vector plan_batches(const struct program *program);

/* GCC's plugin compiles only once, and then everything that it has claimed. So this reloads the plugin and
 * offers it only the files of one batch. */
void restart_for_batch(struct plugin *plugin, struct plugin_file *const *files, size_t count, uint32_t batch);
