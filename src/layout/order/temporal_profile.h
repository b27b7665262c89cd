/* Reads the traces in a profile from llvm-profdata. Each lists the functions of one run, in the order in
 * which they were first called. */
#pragma once

#include "base/vector.h"

typedef VECTOR(string_vector) trace_vector;

/* The traces hold symbol names. Reports an error if the file is not such a profile. */
trace_vector read_temporal_profile(const char *path);
