/* The gateways of ARMv8-M's security extension (CMSE), through which non-secure code enters a secure program.
 *
 * A compiler gives an entry function two names, f and __acle_se_f. The linker moves f to a gateway, which is
 * an SG instruction and a jump to __acle_se_f. If the two already differ, f has its own SG and stays. */
#pragma once

#include "layout/layout.h"

/* Keeps the entry functions from garbage collection, and makes their gateways. Those that --in-implib lists
 * keep their addresses. */
void create_secure_gateways(struct program *program);

/* The ids of the entry functions' plain names. */
id_vector list_secure_entries(const struct program *program);

/* Once addresses are final. */
void check_secure_gateways(const struct layout *layout);
