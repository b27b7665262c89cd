#include "debug/debug.h"

void trim_debug_information(struct program *program)
{
    (void)program;
}

void check_one_definition_rule(const struct program *program, const struct liveness *liveness)
{
    (void)program, (void)liveness;
}

void plan_gdb_index(struct layout *layout)
{
    (void)layout;
}
