/* The options that a target reads for itself. The core only hands them on. */
#pragma once

#include <stdbool.h>

/* What R_ARM_TARGET2 means. Exception tables use it to name types. */
enum target2_meaning {
    TARGET2_BY_EMULATION,
    TARGET2_ABSOLUTE,
    TARGET2_RELATIVE,
    TARGET2_GOT_RELATIVE,
};

struct processor_options {
    bool ignores_mismatches; /* Objects are linked even if their build attributes conflict. */

    /* 32-bit ARM */
    bool target1_is_relative;
    enum target2_meaning target2;
    bool enters_in_thumb;
    bool replaces_bx;
    bool pic_thunks;
    bool uses_blx;
    bool leaves_arm1176_unfixed;
    bool leaves_cortex_a8_unfixed;
    bool long_plt;
    bool keeps_equal_index_entries;
    bool ignores_enum_sizes;
    bool ignores_wchar_sizes;
    bool imports_only_gateways; /* --cmse-implib */
    const char *old_import_library;
    const char *unsupported_on_arm; /* An option that would be wrong to ignore there, or NULL. */
};
