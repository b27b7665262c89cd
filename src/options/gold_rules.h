/* Where gold and GNU ld disagree about a link, the name that gild runs under decides whom it follows. */
#pragma once

#include <stdint.h>

enum gold_rule {
    GOLD_KEEPS_EARLY_LIBRARY = 1 << 0,
    GOLD_SERVES_EARLY_LIBRARY = 1 << 1,
    GOLD_KEEPS_COMMON = 1 << 2,
    GOLD_EXPORTS_OWN_VERSION = 1 << 3,
    GOLD_PREEMPTS_UNLISTED = 1 << 4,
    GOLD_TRUSTS_LIBRARIES = 1 << 5,
    GOLD_SKIPS_LOCAL_DIRECTORIES = 1 << 6,
    GOLD_MOVES_EVERY_PIE = 1 << 7,
    GOLD_WRITES_DASH_TO_STDOUT = 1 << 8,
    GOLD_NEEDS_EXACT_OPTIONS = 1 << 9,
    GOLD_OMITS_WARNINGS = 1 << 10,
};

struct gold_rule_row {
    enum gold_rule rule;
    const char *subject;
    const char *as_gold;
    const char *as_gnu_ld;
};

/* Ends with a row without a rule. The manual shows this table. */
extern const struct gold_rule_row gold_rule_table[];

uint32_t all_gold_rules(void);

/* All rules if gild's name ends in "gold", and otherwise none. */
uint32_t rules_of_own_name(void);
