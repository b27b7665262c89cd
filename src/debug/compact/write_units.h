/* Writes the units of an object: for each one its shared units, if any, and then what stays in itself. */
#pragma once

#include "debug/compact/writer.h"

void write_units(struct unit_writer *writer, struct source_object *object);
