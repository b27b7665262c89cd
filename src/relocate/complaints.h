/* Messages about relocations. They are built off the hot path, and the link goes on to find more. */
#pragma once

#include "base/diagnostics.h"
#include "explain/undefined.h"
#include "relocate/cursor.h"
#include "targets/fields.h"

/* "file.o:(.text+0x1c): relocation R_X against 'name' " and then the problem. */
void complain(const struct program *program, struct reference reference, const struct howto *howto,
              const char *problem) COLD;

void report_unsupported(const struct program *program, struct reference reference, uint64_t info) COLD;
void report_needs_pic(const struct program *program, struct reference reference,
                      const struct howto *howto) COLD;
void report_field(const struct program *program, struct reference reference, const struct howto *howto,
                  enum field_outcome outcome, const struct field_writer *writer) COLD;
void report_fault(const struct program *program, struct reference reference,
                  const struct relaxed_relocation *relocation) COLD;
void report_discarded(const struct program *program, struct reference reference) COLD;
const char *describe_reference(const struct program *program, struct reference reference) COLD;
