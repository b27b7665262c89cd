/* Names input sections, and places in them for messages. */
#pragma once

#include "sections/section.h"

const char *section_name(const struct linked_object *object, const struct input_section *section);

/* Whether the section is not allocated, and is neither debug information nor a description of another
 * section. */
bool is_unloaded_payload(const struct linked_object *object, const struct input_section *section);

/* "file.o:(.text)" and "file.o:(.text+0x1c)". */
const char *describe_section(const struct linked_object *object, const struct input_section *section);
const char *describe_place(const struct linked_object *object, const struct input_section *section,
                           uint64_t offset);
COLD void report_bad_symbol_index(const struct linked_object *object, const struct input_section *section,
                                  const struct elf_relocation *relocation);
