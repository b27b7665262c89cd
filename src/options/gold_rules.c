#include "options/gold_rules.h"

#include "base/text.h"

#include <errno.h>

const struct gold_rule_row gold_rule_table[] = {
    { GOLD_KEEPS_EARLY_LIBRARY,
      "An `--as-needed` library comes before its user, and a later library or archive defines the symbol "
      "too.",
      "The first library is kept and defines it.", "The first library is dropped." },
    { GOLD_SERVES_EARLY_LIBRARY,
      "An `--as-needed` library comes before its user, and needs a symbol from an archive that follows it.",
      "The member is linked.", "The symbol stays undefined." },
    { GOLD_KEEPS_COMMON, "An archive member or a shared library initializes a common symbol.",
      "The common symbol stays, and is zero.", "The initialized variable is used." },
    { GOLD_EXPORTS_OWN_VERSION,
      "`.symver` gives a symbol a version, and that version's `local:` list matches the name.",
      "The symbol is exported.", "The symbol is local." },
    { GOLD_PREEMPTS_UNLISTED, "A shared library is linked with `--dynamic-list` or `--dynamic-list-*`.",
      "Unlisted symbols can be preempted, unless `-Bsymbolic` is given.",
      "Unlisted symbols bind within the library." },
    { GOLD_TRUSTS_LIBRARIES,
      "Only a look into an input library or its dependencies shows that the program may not work.",
      "[Most such links succeed.](coming-from-gold.md#libraries-that-other-libraries-need)",
      "It is an error or a warning." },
    { GOLD_SKIPS_LOCAL_DIRECTORIES, "`-l` names a library in `/usr/local/lib` or the like.",
      "It is found only through `-L`.", "It is found, before one in `/usr/lib`." },
    { GOLD_MOVES_EVERY_PIE, "A PIE's lowest address is not zero, as with `-Ttext-segment`.",
      "The loader may move it (`ET_DYN`).", "It is loaded at that address (`ET_EXEC`)." },
    { GOLD_WRITES_DASH_TO_STDOUT, "The output is given as `-o -`.", "It goes to standard output.",
      "It goes to a file named `-`." },
    { GOLD_NEEDS_EXACT_OPTIONS,
      "A long option is abbreviated, a `-z` keyword is unknown, or the last `--end-lib` is missing.",
      "Each is an error.",
      "The link goes on, with a warning about the keyword. The abbreviation must be unambiguous." },
    { GOLD_OMITS_WARNINGS, "An object makes the stack executable, or an x86 output has text relocations.",
      "There is a warning only on request.", "There is a warning." },
    { 0 },
};

uint32_t all_gold_rules(void)
{
    uint32_t rules = 0;
    for (const struct gold_rule_row *row = gold_rule_table; row->rule; row++)
        rules |= row->rule;
    return rules;
}

uint32_t rules_of_own_name(void)
{
    return ends_with(program_invocation_short_name, "gold") ? all_gold_rules() : 0;
}
