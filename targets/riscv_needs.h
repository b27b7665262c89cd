/* What RISC-V objects ask of the processor and of each other: the header's flags and .riscv.attributes. */
#pragma once

#include "targets/target.h"

void riscv_merge_needs(struct processor_needs *needs, const struct object_description *object);
void riscv_check_library(struct processor_needs *needs, const struct object_description *library);
struct section_contents riscv_write_attributes(const struct processor_needs *needs);
