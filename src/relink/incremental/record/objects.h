/* Records what each linked object mentions, the fields that refer to other objects, and where its sections
 * lie. */
#pragma once

#include "relink/incremental/record/recording.h"

void record_objects(const struct recording *recording);

/* Of what the object asks of the processor and the loader: its ELF flags, GNU properties and attributes. */
uint64_t digest_of_properties(const struct linked_object *object);
