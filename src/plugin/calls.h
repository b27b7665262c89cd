/* Loads and unloads a plugin. */
#pragma once

#include "plugin/session.h"

void load_plugin(struct plugin *plugin);
void clean_up_plugin(struct plugin *plugin);

/* Runs the plugin's cleanup hook and closes it, so that loading it again starts afresh. */
void unload_plugin(struct plugin *plugin);
