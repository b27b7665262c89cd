/* A claimed file takes part in resolution with a made-up symbol table, like an ELF object's. */
#pragma once

#include "plugin/session.h"

/* Replaces what was read of the file. Its first globals are the plugin's symbols, in the plugin's order.
 * Those of its plain part follow. */
void make_stand_in(struct plugin_file *file);
