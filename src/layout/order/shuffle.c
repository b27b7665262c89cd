#include "layout/order/shuffle.h"

#include "base/hash.h"
#include "base/pattern_set.h"
#include "base/sort.h"
#include "sections/load.h"

static bool is_affected(const struct program *program, const struct shuffle *shuffle, uint32_t id)
{
    const struct input_section *section = &program->sections[id];
    const char *name = section_name(object_of(program, section), section);
    return section->object != INTERNAL_OBJECT && glob_matches(shuffle->glob, name, strlen(name));
}

static uint64_t sort_key_of(const struct shuffle *shuffle, uint32_t id, uint32_t place)
{
    return shuffle->only_reverses ? UINT32_MAX - place : hash_number(id, shuffle->seed);
}

void shuffle_members(const struct program *program, uint32_t *members, uint32_t count)
{
    FOR_EACH(shuffle, &program->options->placement.shuffles) {
        uint32_t *places = NEW_ARRAY(uint32_t, count);
        struct keyed *order = NEW_ARRAY(struct keyed, count);
        uint32_t affected = 0;
        for (uint32_t place = 0; place < count; place++) {
            if (!is_affected(program, shuffle, members[place]))
                continue;
            places[affected] = place;
            order[affected++] = (struct keyed){ sort_key_of(shuffle, members[place], place), members[place] };
        }
        order = sort_by_key(order, affected);
        for (uint32_t i = 0; i < affected; i++)
            members[places[i]] = order[i].value;
    }
}
