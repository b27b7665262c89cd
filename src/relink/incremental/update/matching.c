#include "relink/incremental/update/matching.h"

#include "read/open.h"
#include "relink/incremental/record/command.h"
#include "relink/incremental/record/inputs.h"
#include "relink/incremental/rules/eligibility.h"
#include "relink/watch.h"

/* A plain object of the new command. */
struct candidate {
    const struct mapped_file *file;
    uint32_t position;
    uint32_t number; /* Of its record; zero until it has one. */
    bool has_same_path;
    uint64_t content_digest; /* Unless it has the same path. */
};

struct matcher {
    struct state *state;
    VECTOR(struct candidate) candidates;
    bool *is_taken;    /* By number. */
    id_vector changed; /* Numbers */
};

static void list_candidates(struct matcher *matcher, const struct options *options)
{
    struct inputs *inputs = NEW(struct inputs);
    open_inputs(inputs, options, NULL);
    if (errors_reported() || inputs->script.does_more_than_name_files
        || find_unwatchable_input(is_response_file))
        give_up("the new inputs are not ordinary files");
    if (digest_of_frame(inputs) != matcher->state->root.frame_digest)
        give_up("the command names other archives or libraries");
    const uint32_t *positions = list_positions(inputs);
    FOR_EACH(input, &inputs->sequence) {
        if (is_plain_object(input))
            PUSH(&matcher->candidates,
                 (struct candidate){ .file = input->object->source.container,
                                     .position = positions[input - inputs->sequence.items] });
    }
}

static void take_record(struct matcher *matcher, struct candidate *candidate,
                        const struct object_record *record)
{
    uint32_t number = record ? record - matcher->state->objects.items : 0;
    if (number && !matcher->is_taken[number] && record->position == candidate->position) {
        matcher->is_taken[number] = true;
        candidate->number = number;
    }
}

static void match_by_path(struct matcher *matcher)
{
    struct string_map records = { 0 };
    FOR_EACH(record, &matcher->state->objects) {
        const char *path = record->is_plain ? text_at(matcher->state, record->path) : NULL;
        if (path)
            *string_map_slot(&records, path, strlen(path)) = record;
    }
    FOR_EACH(candidate, &matcher->candidates) {
        const char *path = candidate->file->path;
        take_record(matcher, candidate, string_map_find(&records, path, strlen(path)));
        candidate->has_same_path = candidate->number != 0;
    }
}

static void digest_candidate(void *context, size_t index)
{
    struct candidate *candidate = &((struct matcher *)context)->candidates.items[index];
    if (!candidate->has_same_path)
        candidate->content_digest = digest_of_contents(candidate->file);
}

/* Equal contents do not say which object is which, so those are left to match_by_order. */
static void match_by_contents(struct matcher *matcher)
{
    struct string_map records = { 0 };
    struct object_record *ambiguous = &matcher->state->objects.items[INTERNAL_OBJECT];
    FOR_EACH(record, &matcher->state->objects) {
        void **known = string_map_slot(&records, &record->content_digest, sizeof(uint64_t));
        *known = *known || !record->is_plain ? ambiguous : record;
    }
    parallel_for(matcher->candidates.count, digest_candidate, matcher);
    FOR_EACH(candidate, &matcher->candidates) {
        if (!candidate->number)
            take_record(matcher, candidate,
                        string_map_find(&records, &candidate->content_digest, sizeof(uint64_t)));
    }
}

/* An object that has been both renamed and edited takes the record after that of the object before it. */
static void match_by_order(struct matcher *matcher)
{
    const struct state *state = matcher->state;
    uint32_t turn = INTERNAL_OBJECT + 1;
    FOR_EACH(candidate, &matcher->candidates) {
        while (turn < state->order.count && object_at_turn(state, turn)->position < candidate->position)
            turn++;
        if (!candidate->number && turn < state->order.count && object_at_turn(state, turn)->is_plain)
            take_record(matcher, candidate, object_at_turn(state, turn));
        if (candidate->number)
            turn = state->objects.items[candidate->number].turn + 1;
    }
}

static void check_old_objects_stay_in_order(const struct matcher *matcher)
{
    struct state *state = matcher->state;
    for (uint32_t number = 0; number < state->objects.count; number++) {
        if (state->objects.items[number].is_plain && !matcher->is_taken[number])
            give_up("%s has left the command or moved", text_at(state, state->objects.items[number].path));
    }
    uint32_t last_turn = INTERNAL_OBJECT;
    FOR_EACH(candidate, &matcher->candidates) {
        if (!candidate->number)
            continue;
        if (state->objects.items[candidate->number].turn < last_turn)
            give_up("the objects are in another order");
        last_turn = state->objects.items[candidate->number].turn;
    }
}

/* The new search replaces the old one, so its absent paths go. They are the last of the records. */
static void forget_absent_paths(struct state *state)
{
    while (state->files.count
           && was_absent(&(struct watched_path){ .stamp = state->files.items[state->files.count - 1].stamp }))
        state->files.count--;
}

/* By record: how many objects and other paths share the file. */
static const uint32_t *count_users_of_files(const struct state *state)
{
    uint32_t *counts = NEW_ARRAY(uint32_t, state->files.count);
    FOR_EACH(object, &state->objects) {
        if (object->file != NONE)
            counts[object->file]++;
    }
    for (uint32_t i = 0; i < state->files.count; i++)
        counts[state->files.items[i].first_path] += state->files.items[i].first_path != i;
    return counts;
}

static uint32_t add_empty_object(struct state *state, uint32_t position)
{
    PUSH(&state->objects, (struct object_record){ .file = state->files.count,
                                                  .position = position,
                                                  .first_offer = NONE,
                                                  .is_plain = true,
                                                  .is_whole_file = true,
                                                  .is_compiled = true });
    PUSH(&state->files, (struct file_record){ 0 });
    return state->objects.count - 1;
}

static void point_record_at_file(struct matcher *matcher, const struct candidate *candidate)
{
    struct state *state = matcher->state;
    struct object_record *object = &state->objects.items[candidate->number];
    object->path = store_text(&state->store, candidate->file->path);
    state->files.items[object->file] =
        (struct file_record){ object->path, object->file, stamp_file(candidate->file) };
    if (object->content_digest != candidate->content_digest)
        PUSH(&matcher->changed, candidate->number);
    object->content_digest = candidate->content_digest;
    object->size = candidate->file->size;
}

static void adopt_candidates(struct matcher *matcher)
{
    struct state *state = matcher->state;
    forget_absent_paths(state);
    const uint32_t *user_counts = count_users_of_files(state);
    FOR_EACH(candidate, &matcher->candidates) {
        if (candidate->has_same_path)
            continue;
        const struct object_record *old = candidate->number ? &state->objects.items[candidate->number] : NULL;
        if (old && (user_counts[old->file] > 1 || !old->is_whole_file))
            give_up("%s cannot be told apart from another input", text_at(state, old->path));
        if (!old)
            candidate->number = add_empty_object(state, candidate->position);
        point_record_at_file(matcher, candidate);
    }
}

/* Merges the plain objects, in their new order, with the objects that the frame gives. */
static void assign_turns(const struct matcher *matcher)
{
    struct state *state = matcher->state;
    id_vector order = { 0 };
    size_t next = 0;
    PUSH(&order, INTERNAL_OBJECT);
    for (uint32_t turn = INTERNAL_OBJECT + 1; turn < state->order.count; turn++) {
        const struct object_record *object = object_at_turn(state, turn);
        while (next < matcher->candidates.count
               && matcher->candidates.items[next].position < object->position)
            PUSH(&order, matcher->candidates.items[next++].number);
        if (!object->is_plain)
            PUSH(&order, number_at_turn(state, turn));
    }
    while (next < matcher->candidates.count)
        PUSH(&order, matcher->candidates.items[next++].number);
    state->order = order;
    for (uint32_t turn = 0; turn < order.count; turn++)
        state->objects.items[order.items[turn]].turn = turn;
}

id_vector match_inputs(struct update *update)
{
    struct state *state = &update->state;
    if (update->options.incremental.needs_same_inputs)
        give_up("the names of the inputs have changed");
    struct matcher matcher = { .state = state, .is_taken = NEW_ARRAY(bool, state->objects.count) };
    list_candidates(&matcher, &update->options);
    match_by_path(&matcher);
    match_by_contents(&matcher);
    match_by_order(&matcher);
    check_old_objects_stay_in_order(&matcher);
    adopt_candidates(&matcher);
    assign_turns(&matcher);
    return matcher.changed;
}

void record_new_search(struct update *update)
{
    struct state *state = &update->state;
    struct string_map is_watched = { 0 };
    FOR_EACH(file, &state->files) {
        const char *path = text_at(state, file->path);
        *string_map_slot(&is_watched, path, strlen(path)) = state;
    }
    file_vector files = files_read();
    FOR_EACH(file, &files) {
        const char *path = (*file)->path;
        if (!string_map_find(&is_watched, path, strlen(path)) && !is_response_file(path))
            give_up("%s is a new input", path);
    }
    string_vector absent = paths_found_absent();
    FOR_EACH(path, &absent) {
        struct file_record record = { .path = store_text(&state->store, *path),
                                      .first_path = state->files.count };
        PUSH(&state->files, record);
    }
    state->root.arguments_digest = digest_of_arguments(&update->options);
}
