/* Linker plugins, by gold's interface. Compilers use it for link-time optimization: a plugin claims the
 * files that hold IR and lists their symbols, learns how those were resolved, and hands back real objects.
 * The link then starts over with these in place of the claimed files. */
#pragma once

#include "plugin/session.h"

/* Returns NULL if there are no plugins. GCC's and LLVM's plugins are not loaded until an input holds IR. */
const struct file_claimer *start_plugins(const struct options *options);

/* Tells the plugins that all symbols are read. Returns the inputs to start over with, or NULL to go on. */
struct inputs *run_plugins(struct program *program);

/* Lets the plugins remove their temporary files. It is safe to call at any time, and more than once. */
void finish_plugins(void);

bool is_gcc_plugin(const struct plugin *plugin);
bool is_llvm_plugin(const struct plugin *plugin);
void close_for_plugins(struct plugin_file *file);

/* Sets the file's `claimer` if the plugin claims it. */
void offer_to_plugin(const struct plugin *plugin, struct plugin_file *file);
