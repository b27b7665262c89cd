/* Combines the build attributes of objects, and reports those that cannot be used together. */
#pragma once

#include "targets/arm_attributes.h"

struct arm_combination {
    struct arm_attributes attributes;
    const char *sources[ARM_TAG_COUNT]; /* For messages: the file that gave each attribute its value. */
    bool has_any;
};

void arm_combine_attributes(struct arm_combination *all, const struct arm_attributes *own, const char *file,
                            const struct processor_options *options);

/* A library adds nothing to the output's attributes, but must be called in the way that it expects. */
void arm_check_library(const struct arm_combination *all, const struct arm_attributes *own, const char *file,
                       const struct processor_options *options);

bool is_microcontroller_architecture(uint64_t architecture);
