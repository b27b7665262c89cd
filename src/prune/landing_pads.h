/* -z rewrite-endbr. Under -fcf-protection every global function starts with a landing pad for indirect calls,
 * because the compiler cannot know whether another file takes its address. The linker can. */
#pragma once

#include "prune/liveness.h"

void remove_unused_landing_pads(struct program *program, const struct liveness *liveness);
