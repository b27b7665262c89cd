/* The options for 32-bit ARM. They mean nothing on other targets. */
#include "base/text.h"
#include "options/table.h"
#include "targets/adjustments.h"

static const char *choose_target2(struct options *options, const char *type)
{
    options->processor.target2 = text_equals(type, "abs")       ? TARGET2_ABSOLUTE
                                 : text_equals(type, "rel")     ? TARGET2_RELATIVE
                                 : text_equals(type, "got-rel") ? TARGET2_GOT_RELATIVE
                                                                : TARGET2_BY_EMULATION;
    return options->processor.target2 ? NULL : "it takes abs, rel or got-rel";
}

static const char *enter_in_thumb(struct options *options, const char *symbol)
{
    options->entry = symbol;
    options->processor.enters_in_thumb = true;
    return NULL;
}

static const char *leave_cortex_a8(struct options *options, const char *unused)
{
    (void)unused;
    options->errata &= ~ERRATUM_CORTEX_A8;
    options->processor.leaves_cortex_a8_unfixed = true;
    return NULL;
}

static const char *refuse_be8(struct options *options, const char *unused)
{
    (void)unused;
    options->processor.unsupported_on_arm = "--be8";
    return NULL;
}

static const char *refuse_v4bx_interworking(struct options *options, const char *unused)
{
    (void)unused;
    options->processor.unsupported_on_arm = "--fix-v4bx-interworking";
    return NULL;
}

static const char *refuse_vfp11_fix(struct options *options, const char *method)
{
    if (!text_equals(method, "none"))
        options->processor.unsupported_on_arm = join_texts("--vfp11-denorm-fix=", method);
    return NULL;
}

static const char *refuse_stm32l4_fix(struct options *options, const char *method)
{
    if (!method || !text_equals(method, "none"))
        options->processor.unsupported_on_arm = "--fix-stm32l4xx-629360";
    return NULL;
}

static const struct option_row rows[] = {
    FLAG("target1-abs", processor.target1_is_relative, false, "Take R_ARM_TARGET1 for R_ARM_ABS32 (default)",
         UPDATABLE),
    FLAG("target1-rel", processor.target1_is_relative, true, "Take R_ARM_TARGET1 for R_ARM_REL32", UPDATABLE),
    HANDLER("target2", "TYPE", choose_target2,
            "Take R_ARM_TARGET2 for abs, rel (default for bare metal) or got-rel (default for Linux)",
            UPDATABLE),
    HANDLER("thumb-entry", "SYMBOL", enter_in_thumb, "Start the program at SYMBOL, as Thumb code", UPDATABLE),
    FLAG("use-blx", processor.uses_blx, true, "Call between ARM and Thumb by BLX, whatever the architecture",
         UPDATABLE),
    FLAG("pic-veneer", processor.pic_thunks, true, "Make ARM's thunks position-independent in any output",
         UPDATABLE),
    SWITCH("long-plt", processor.long_plt, "Let ARM's PLT entries reach slots more than 256 MiB ahead",
           UPDATABLE),
    FLAG("merge-exidx-entries", processor.keeps_equal_index_entries, false,
         "Leave out each entry of .ARM.exidx that repeats the one before (default)", UPDATABLE),
    FLAG("no-merge-exidx-entries", processor.keeps_equal_index_entries, true,
         "Keep all entries of .ARM.exidx", UPDATABLE),
    FLAG("no-warn-mismatch", processor.ignores_mismatches, true,
         "Link objects even if their build attributes conflict", UPDATABLE),
    FLAG("no-enum-size-warning", processor.ignores_enum_sizes, true,
         "Do not warn of objects that disagree about the size of enums", UPDATABLE),
    FLAG("no-wchar-size-warning", processor.ignores_wchar_sizes, true,
         "Do not warn of objects that disagree about the size of wchar_t", UPDATABLE),
    FLAG("fix-v4bx", processor.replaces_bx, true, "Replace BX by MOV to pc, for ARMv4", UPDATABLE),
    FLAG("fix-arm1176", processor.leaves_arm1176_unfixed, false,
         "Do not turn a call into BLX if the code may run on an ARM1176 (default)", UPDATABLE),
    FLAG("no-fix-arm1176", processor.leaves_arm1176_unfixed, true, "Use BLX from ARMv5 on", UPDATABLE),
    BITS("fix-cortex-a8", errata, ERRATUM_CORTEX_A8,
         "Avoid the Cortex-A8's erratum 657417 by moving affected Thumb branches (default for ARMv7-A)",
         UPDATABLE),
    HANDLER("no-fix-cortex-a8", NULL, leave_cortex_a8, "Do not avoid erratum 657417", UPDATABLE),
    TEXT("out-implib", "FILE", reports.import_library,
         "Write an object that gives the output's global symbols as absolute ones, on any target", FULL_LINK),
    FLAG("cmse-implib", processor.imports_only_gateways, true,
         "Limit that import library to the secure entry functions of ARMv8-M", FULL_LINK),
    TEXT("in-implib", "FILE", processor.old_import_library,
         "Keep the secure gateways at the addresses that this earlier import library has", FULL_LINK),
    HANDLER("vfp11-denorm-fix", "none", refuse_vfp11_fix,
            "Leave the VFP11's erratum alone. Other values are refused on ARM", UPDATABLE),
    HANDLER("fix-stm32l4xx-629360", "[none]", refuse_stm32l4_fix,
            "Leave the STM32L4's erratum alone. Other values are refused on ARM, as is the option alone",
            UPDATABLE),
    HANDLER("fix-v4bx-interworking", NULL, refuse_v4bx_interworking, "Refused on ARM", UPDATABLE),
    HANDLER("be8", NULL, refuse_be8, "Refused on ARM, where the output is always little-endian", UPDATABLE),
    END_OF_ROWS,
};

const struct option_topic arm_options = { "32-bit ARM", rows, NULL };
