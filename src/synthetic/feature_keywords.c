/* Reads the -z keywords that force or report processor features, such as IBT and BTI. */
#include "synthetic/feature_keywords.h"

static void choose_severity(struct feature_report_bits *report, uint32_t bits, const char *keyword)
{
    const char *value = strchr(keyword, '=');
    report->chosen |= bits;
    report->warnings &= ~bits;
    report->errors &= ~bits;
    if (!value || text_equals(value, "=warning"))
        report->warnings |= bits;
    else if (text_equals(value, "=error"))
        report->errors |= bits;
}

static void follow_keyword(struct feature_policy *policy, const struct property_keyword *row,
                           const char *keyword)
{
    switch (row->effect) {
    case KEYWORD_SETS:
        break; /* It may concern another property, so merge_properties handles it. */
    case KEYWORD_SHAPES_PLT:
        policy->only_in_plt |= row->bits;
        break;
    case KEYWORD_FORCES:
    case KEYWORD_CLEARS:
    case KEYWORD_INFERS:
        policy->forced = (policy->forced & ~row->bits) | (row->effect == KEYWORD_FORCES ? row->bits : 0);
        policy->cleared = (policy->cleared & ~row->bits) | (row->effect == KEYWORD_CLEARS ? row->bits : 0);
        break;
    case KEYWORD_REPORTS_OBJECTS:
        choose_severity(&policy->objects, row->bits, keyword);
        break;
    case KEYWORD_REPORTS_LIBRARIES:
        choose_severity(&policy->libraries, row->bits, keyword);
        break;
    }
}

/* The features that are of no use unless every library has them too. */
static uint32_t features_of_whole_process(const struct target *target)
{
    uint32_t features = 0;
    for (const struct property_keyword *row = target->property_keywords; row && row->keyword; row++)
        features |= row->effect == KEYWORD_REPORTS_LIBRARIES ? row->bits : 0;
    return features;
}

struct feature_policy read_feature_keywords(const struct program *program)
{
    struct feature_policy policy = { 0 };
    FOR_EACH(keyword, &program->options->processor_keywords) {
        const struct property_keyword *row = find_property_keyword(program->target, *keyword);
        if (row)
            follow_keyword(&policy, row, *keyword);
        else if (follows_gold(program->options, GOLD_NEEDS_EXACT_OPTIONS))
            report_error("-z %s does not apply to %s", *keyword, program->target->format_name);
        else
            report_warning("-z %s ignored: it does not apply to %s", *keyword, program->target->format_name);
    }
    policy.objects.warnings |= policy.forced & ~policy.objects.chosen;
    uint32_t watched = policy.forced & (policy.objects.warnings | policy.objects.errors);
    policy.libraries.warnings |=
        watched & features_of_whole_process(program->target) & ~policy.libraries.chosen;
    return policy;
}

void report_missing_features(const struct target *target, struct feature_report_bits wanted,
                             const char *input, uint32_t features)
{
    uint32_t missing = (wanted.warnings | wanted.errors) & ~features;
    for (const struct property_keyword *row = target->property_keywords; missing && row->keyword; row++) {
        if (row->effect == KEYWORD_REPORTS_OBJECTS && (missing & row->bits))
            report(wanted.errors & row->bits ? SEVERITY_ERROR : SEVERITY_WARNING, "%s: lacks the %s property",
                   input, row->feature_name);
    }
}
