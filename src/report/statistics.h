/* --stats: the time and memory of each phase. */
#pragma once

#include <stdint.h>

struct usage {
    double wall_ms;
    double processor_ms;
    uint64_t page_faults;
    uint64_t peak_kib;
};

struct usage measure_usage(void);
void print_usage_heading(void);
void print_usage_since(const char *phase, struct usage start);
