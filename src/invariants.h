/* Checks that each phase has established what link.c says it does. */
#pragma once

#include "base/sanitizers.h"
#include "link.h"

/* Only builds with AddressSanitizer pay for the checks. Any other can ask with -DCHECKS_INVARIANTS=1. */
#ifndef CHECKS_INVARIANTS
#define CHECKS_INVARIANTS ADDRESS_SANITIZER
#endif

/* Call it after a phase that has reported no error. A failure is a bug in gild, and aborts. */
void check_invariants(const struct link *link, enum phase phase);
