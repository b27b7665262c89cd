/* -Map in an update. The map is put together from the entries that the state has for each object. */
#pragma once

#include "relink/incremental/update/round.h"
#include "report/printer.h"

/* Call it once the state describes the new output. `headers` are that output's. Nothing is written until the
 * caller closes the printer. Returns NULL if no map is wanted. */
struct printer *compose_map(struct update *update, const struct elf_section *headers);
