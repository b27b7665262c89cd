/* Keeps call sites working when the function that they call loses its address in their unit. */
#pragma once

#include "debug/compact/writer.h"

/* `cursor` is at the attributes of a DIE that is about to be copied. If that is a call of a duplicate, this
 * writes a declaration of the function and returns its offset. Otherwise it returns zero. */
uint32_t declare_callee(struct unit_writer *writer, const struct source_unit *from,
                        const struct field_list *list, struct cursor cursor);

/* Makes the planned call site refer to that declaration. */
void redirect_call_site(struct unit_writer *writer, const uint32_t *declaration);
