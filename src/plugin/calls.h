#pragma once

#include "plugin/session.h"

void load_plugin(struct plugin *plugin);
void clean_up_plugin(struct plugin *plugin);

/* Lets it clean up, and makes it forget everything. */
void unload_plugin(struct plugin *plugin);
