#include "targets/aarch64_properties.h"

#include "targets/aarch64_plt.h"

enum {
    BTI = GNU_PROPERTY_AARCH64_FEATURE_1_BTI,
    GCS = 1 << 2, /* Newer than some <elf.h>. */
};

#define KEYWORD(keyword_, bits_, effect_, ...) \
    { \
        .keyword = (keyword_), .type = GNU_PROPERTY_AARCH64_FEATURE_1_AND, .bits = (bits_), \
        .effect = (effect_), .help = __VA_ARGS__ \
    }

const struct property_keyword aarch64_property_keywords[] = {
    KEYWORD("force-bti", BTI, KEYWORD_FORCES,
            "Mark AArch64 output for branch target identification (BTI), and warn of objects that are not"),
    KEYWORD("bti-report", BTI, KEYWORD_REPORTS_OBJECTS, "Report objects that are not marked for BTI",
            .feature_name = "BTI"),
    KEYWORD("pac-plt", AARCH64_SIGNED_SLOTS, KEYWORD_SHAPES_PLT,
            "Write an AArch64 PLT that authenticates addresses; the loader must sign them"),
    KEYWORD("gcs=always", GCS, KEYWORD_FORCES,
            "Mark AArch64 output for the guarded control stack (GCS), and warn of inputs that are not"),
    KEYWORD("gcs", GCS, KEYWORD_FORCES, "Act as -z gcs=always"),
    KEYWORD("gcs=never", GCS, KEYWORD_CLEARS, "Do not mark the output for GCS"),
    KEYWORD("gcs=implicit", GCS, KEYWORD_INFERS, "Mark the output for GCS if every object is (default)"),
    KEYWORD("gcs-report", GCS, KEYWORD_REPORTS_OBJECTS, "Report objects that are not marked for GCS",
            .feature_name = "GCS"),
    KEYWORD("gcs-report-dynamic", GCS, KEYWORD_REPORTS_LIBRARIES,
            "Report shared libraries that are not marked for GCS"),
    { 0 },
};

enum property_rule aarch64_property_rule(uint32_t type)
{
    return type == GNU_PROPERTY_AARCH64_FEATURE_1_AND ? PROPERTY_AND : PROPERTY_UNKNOWN;
}
