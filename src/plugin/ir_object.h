/* A claimed file takes part in resolution with a made-up symbol table, like an ELF object's. */
#pragma once

#include "plugin/session.h"

/* Replaces the file's object with the made-up one. Its first globals are the plugin's symbols, in the
 * plugin's order. Those of .gnu_object_only follow. */
void make_ir_object(struct plugin_file *file);
