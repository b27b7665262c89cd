/* DATA_SEGMENT_ALIGN and its kin, and the same for the default layout.
 *
 * The loader makes RELRO read-only by whole pages, so RELRO has to end at a page boundary. Instead of padding
 * its end, we move its start up. Say that it has 0x300 bytes, and pages have 0x1000:
 *
 *     first walk     RELRO is 0x3e00-0x4100 and is padded to 0x5000, where .data starts
 *     second walk    RELRO is 0x4d00-0x5000, and so needs one page instead of two
 *
 * Its size is known only after the first walk, which is why there are two. */
#pragma once

#include "layout/place/placer.h"

/* These three are the script's functions; see script/evaluate.h. */
uint64_t start_data_segment(void *context, uint64_t dot, uint64_t max_page_size, uint64_t common_page_size);
uint64_t end_relro(void *context, uint64_t overhang, uint64_t address);
void end_data_segment(void *context, uint64_t address);

/* Starts or ends RELRO in the default layout, as the section `next` requires; it is NULL after the last
 * section. Returns the new location counter. */
uint64_t follow_default_relro(struct placer *placer, const struct output_section *next, uint64_t dot);

/* Moves the start of the data segment if that helps. Returns true if the plan must then be walked again. */
bool choose_data_start(struct placer *placer);
