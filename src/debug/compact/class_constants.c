/* A compiler may leave a static member, or just its value, out of the units that do not use it. So values are
 * no part of a class's content, and the shared class takes each from a unit that has it. That would be wrong
 * if two units disagree, as they do here when only one is compiled with -DLIMIT=2:
 *
 *     struct config { static const int limit = LIMIT; };
 *
 * Such a value is added to the shapes of the member and of its class, in every unit. */
#include "debug/compact/class_constants.h"

#include "base/scheduler.h"

struct constant_survey {
    struct compaction *compaction;
    struct claims names;
};

static bool constant_precedes(const void *record, const void *other)
{
    return memcmp(&((const struct class_constant *)record)->value,
                  &((const struct class_constant *)other)->value, sizeof(struct digest))
           < 0;
}

static void offer_constants(void *context, size_t rank)
{
    const struct constant_survey *survey = context;
    const struct source_object *object = &survey->compaction->objects[rank];
    FOR_EACH(constant, &object->constants)
        offer_claim(&survey->names, constant, constant_precedes);
}

static void contest_constants(void *context, size_t rank)
{
    const struct constant_survey *survey = context;
    FOR_EACH(constant, &survey->compaction->objects[rank].constants) {
        struct class_constant *least = find_claim(&survey->names, constant->name);
        if (!digests_equal(least->value, constant->value))
            least->is_contested = true;
    }
}

static void add_contested_values(void *context, size_t rank)
{
    const struct constant_survey *survey = context;
    const struct source_object *object = &survey->compaction->objects[rank];
    FOR_EACH(constant, &object->constants) {
        const struct class_constant *least = find_claim(&survey->names, constant->name);
        if (!least->is_contested)
            continue;
        struct node *member = &object->nodes[constant->node];
        struct node *class = &object->nodes[member->parent];
        member->shape = join_digests(member->shape, constant->value);
        class->shape = join_digests(class->shape, member->shape);
    }
}

void compare_class_constants(struct compaction *compaction)
{
    size_t count = 0;
    for (size_t rank = 0; rank < compaction->object_count; rank++)
        count += compaction->objects[rank].constants.count;
    struct constant_survey survey = { compaction, create_claims(count) };
    parallel_for(compaction->object_count, offer_constants, &survey);
    parallel_for(compaction->object_count, contest_constants, &survey);
    parallel_for(compaction->object_count, add_contested_values, &survey);
}
