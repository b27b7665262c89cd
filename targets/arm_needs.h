/* What ARM objects ask of the processor and of each other, and what the linker's own code may then use. */
#pragma once

#include "targets/target.h"

struct arm_features {
    bool is_thumb_only; /* The M profile has no ARM instructions. */
    bool has_security_extension;
    bool has_blx;
    bool has_movw; /* In Thumb. */
    bool has_thumb2;
    bool has_far_bl; /* In Thumb, it reaches 16 MiB and not just 4. */
};

void arm_merge_needs(struct processor_needs *needs, const struct object_description *object);
void arm_check_library_needs(struct processor_needs *needs, const struct object_description *library);
void arm_conclude_needs(struct processor_needs *needs);
struct section_contents arm_attributes_section(const struct processor_needs *needs);

/* Once the needs are concluded. */
const struct arm_features *arm_features_of(const struct processor_needs *needs);
