#include "relink/incremental/update/order.h"

#include "relink/incremental/update/objects.h"

/* Objects that are in their old order among themselves. */
struct chain {
    uint64_t weight;
    uint32_t last; /* A place in the list, from 1; or zero for the empty chain. */
};

static uint32_t old_turn_of(const struct state *state, const struct chosen_object *object)
{
    return object->number ? state->objects.items[object->number].turn : NONE;
}

/* Parallel to the list: the objects that stay. The order decides which definitions win and when constructors
 * run, so an object that has overtaken another is removed and added again. We keep the heaviest chain of
 * objects whose old turns rise, as that leaves the fewest bytes to relink. Of the turns 1 4 2 3, that is
 * usually 1 2 3.
 *
 * `best` is a Fenwick tree, which gives the heaviest chain so far that ends before some turn. */
static const bool *choose_objects_to_keep(const struct update *update, const chosen_vector *objects)
{
    const struct state *state = &update->state;
    struct chain *best = NEW_ARRAY(struct chain, state->order.count);
    uint32_t *predecessors = NEW_ARRAY(uint32_t, objects->count);
    struct chain heaviest = { 0 };
    for (uint32_t place = 0; place < objects->count; place++) {
        uint32_t turn = old_turn_of(state, &objects->items[place]);
        if (turn == NONE)
            continue;
        struct chain chain = { 0 };
        for (uint32_t i = turn - 1; i > 0; i -= i & -i)
            chain = best[i].weight > chain.weight ? best[i] : chain;
        predecessors[place] = chain.last;
        uint32_t number = number_at_turn(state, turn);
        chain.weight += update->is_relinked[number] ? 1 : state->objects.items[number].size + 1;
        chain.last = place + 1;
        for (uint32_t i = turn; i < state->order.count; i += i & -i)
            best[i] = chain.weight > best[i].weight ? chain : best[i];
        heaviest = chain.weight > heaviest.weight ? chain : heaviest;
    }
    bool *stays = NEW_ARRAY(bool, objects->count);
    for (uint32_t last = heaviest.last; last; last = predecessors[last - 1])
        stays[last - 1] = true;
    return stays;
}

static struct member_record *change_member(struct state *state, uint32_t archive, uint32_t place)
{
    struct span members = state->archives.items[archive].members;
    return (struct member_record *)store_change(&state->store, members.start, members.size) + place;
}

/* Returns the number of a record that has no turn yet. */
static uint32_t admit_object(struct update *update, const struct chosen_object *chosen)
{
    struct state *state = &update->state;
    if (chosen->number && state->objects.items[chosen->number].turn == NONE)
        return chosen->number;
    const struct object *object = chosen->number ? reopen_object(update, chosen->number) : chosen->source;
    uint32_t number = add_object_record(update, object);
    if (chosen->archive == NONE) {
        update->sequence.items[chosen->place].index = number;
        return number;
    }
    struct member_record *member = change_member(state, chosen->archive, chosen->place);
    member->object = number;
    member->file =
        state->archives.items[chosen->archive].has_member_files ? state->objects.items[number].file : NONE;
    return number;
}

static void unlink_removed_members(struct state *state)
{
    for (uint32_t archive = 0; archive < state->archives.count; archive++) {
        struct span span = state->archives.items[archive].members;
        const struct member_record *members = span_contents(&state->store, span);
        for (uint32_t i = 0; i < span.size / sizeof *members; i++) {
            if (state->objects.items[members[i].object].is_removed)
                change_member(state, archive, i)->object = 0;
        }
    }
}

/* Removes the objects from turn `begin` to turn `end`. They stay in the order, as remove_object explains. */
static void remove_turns(struct update *update, id_vector *order, uint32_t begin, uint32_t end)
{
    for (uint32_t turn = begin; turn < end; turn++) {
        remove_object(update, number_at_turn(&update->state, turn));
        PUSH(order, number_at_turn(&update->state, turn));
    }
}

void adopt_order(struct update *update, const chosen_vector *objects)
{
    struct state *state = &update->state;
    const bool *stays = choose_objects_to_keep(update, objects);
    id_vector order = { 0 };
    PUSH(&order, INTERNAL_OBJECT);
    uint32_t next_turn = INTERNAL_OBJECT + 1;
    for (uint32_t place = 0; place < objects->count; place++) {
        const struct chosen_object *chosen = &objects->items[place];
        if (stays[place]) {
            uint32_t turn = state->objects.items[chosen->number].turn;
            remove_turns(update, &order, next_turn, turn);
            next_turn = turn + 1;
        }
        PUSH(&order, stays[place] ? chosen->number : admit_object(update, chosen));
    }
    remove_turns(update, &order, next_turn, state->order.count);
    state->order = order;
    for (uint32_t turn = 0; turn < order.count; turn++)
        state->objects.items[order.items[turn]].turn = turn;
    if (update->removed.count)
        unlink_removed_members(state);
}

static void mark_runs(uint32_t *runs, const input_vector *sequence)
{
    uint32_t run = 0;
    FOR_EACH(input, sequence) {
        if (input->kind != INPUT_OBJECT)
            continue;
        run += input == sequence->items || input[-1].kind != INPUT_OBJECT;
        runs[input->index] = run;
    }
}

const uint32_t *find_runs(struct update *update)
{
    struct state *state = &update->state;
    uint32_t *runs = NEW_ARRAY(uint32_t, state->objects.count);
    input_vector old;
    LOAD_VECTOR(&state->store, state->root.sequence, &old);
    mark_runs(runs, &update->sequence);
    mark_runs(runs, &old);
    return runs;
}

/* Lists the next run of the sequence, from `*place` on. False if it has an object of another run, or one
 * that is out of order. */
static bool list_run(const struct update *update, const uint32_t *runs, uint32_t run, uint32_t *place,
                     chosen_vector *objects)
{
    const input_vector *sequence = &update->sequence;
    while (*place < sequence->count && sequence->items[*place].kind != INPUT_OBJECT)
        ++*place;
    uint32_t last_turn = INTERNAL_OBJECT;
    for (; *place < sequence->count && sequence->items[*place].kind == INPUT_OBJECT; ++*place) {
        uint32_t number = sequence->items[*place].index;
        uint32_t turn = update->state.objects.items[number].turn;
        if (runs[number] != run || turn < last_turn)
            return false;
        last_turn = turn == NONE ? last_turn : turn;
        PUSH(objects, (struct chosen_object){ .number = number, .archive = NONE, .place = *place });
    }
    return true;
}

bool adopt_new_runs(struct update *update)
{
    const struct state *state = &update->state;
    const uint32_t *runs = find_runs(update);
    chosen_vector objects = { 0 };
    RESERVE(&objects, state->objects.count);
    uint32_t place = 0;
    for (uint32_t turn = INTERNAL_OBJECT + 1; turn < state->order.count; turn++) {
        uint32_t number = number_at_turn(state, turn);
        bool starts_run = runs[number] != runs[number_at_turn(state, turn - 1)];
        if (!runs[number])
            PUSH(&objects, (struct chosen_object){ .number = number });
        else if (starts_run && !list_run(update, runs, runs[number], &place, &objects))
            return false;
    }
    adopt_order(update, &objects);
    return true;
}
