/* What the -z keywords of a target say about its feature property, and the reports that they ask for. */
#pragma once

#include "symbols/program.h"

/* The features whose absence from a kind of input is reported. */
struct feature_report_bits {
    uint32_t chosen; /* An option has decided about these. */
    uint32_t warnings;
    uint32_t errors;
};

/* Each is a set of bits of the feature property. */
struct feature_policy {
    uint32_t forced;
    uint32_t cleared;
    uint32_t only_in_plt;
    struct feature_report_bits objects;
    struct feature_report_bits libraries;
};

/* Reports the keywords that belong to another target. */
struct feature_policy read_feature_keywords(const struct program *program);

/* Names each feature that is `wanted` and that the input lacks. */
void report_missing_features(const struct target *target, struct feature_report_bits wanted,
                             const char *input, uint32_t features);
