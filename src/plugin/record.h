/* What the plugins told the linker, so that the archive of --reproduce needs no compiler. */
#pragma once

#include "base/vector.h"

struct plugin;

/* Empty if no plugin has claimed a file. */
char_vector record_plugins(void);

/* Makes the plugin a stand-in that gives the answers recorded in its option's file. */
void load_recorded_plugin(struct plugin *plugin);
