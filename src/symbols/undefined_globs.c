#include "symbols/undefined_globs.h"

#include "base/pattern_set.h"
#include "symbols/describe.h"
#include "symbols/internal.h"

static struct pattern_set collect_globs(const struct options *options)
{
    struct pattern_set globs = { 0 };
    FOR_EACH(glob, &options->undefined_globs)
        pattern_set_add(&globs, *glob);
    return globs;
}

static void refer_if_matching(struct resolver *resolver, const struct pattern_set *globs, uint32_t id)
{
    const char *name = symbol_name(resolver->program, id);
    if (pattern_set_find(globs, name, strlen(name)) != NO_PATTERN)
        refer_from_command_line(resolver, name);
}

void refer_to_matching_offers(struct resolver *resolver)
{
    const struct inputs *inputs = resolver->program->inputs;
    struct pattern_set globs = collect_globs(inputs->options);
    for (uint32_t i = 1; globs.patterns.count && i < inputs->offer_count; i++) {
        if (inputs->offers[i].name)
            refer_if_matching(resolver, &globs, inputs->offers[i].name);
    }
}

void refer_to_matching_definitions(struct resolver *resolver)
{
    const struct program *program = resolver->program;
    struct pattern_set globs = collect_globs(program->options);
    for (size_t rank = INTERNAL_OBJECT + 1; globs.patterns.count && rank < program->objects.count; rank++) {
        const struct object *object = program->objects.items[rank].source;
        for (uint32_t i = 0; !object->damage && i < global_count(object); i++) {
            if (object->mentions[i].strength != STRENGTH_UNDEFINED && !object->mentions[i].ignored)
                refer_if_matching(resolver, &globs, object->symbol_ids[object->table.first_global + i]);
        }
    }
}
