#include "relink/incremental/update/objects.h"

#include "relink/incremental/record/inputs.h"
#include "relink/incremental/update/files.h"

void relink_object(struct update *update, uint32_t number)
{
    if (!is_unchanged(update, number))
        return;
    const struct object_record *object = &update->state.objects.items[number];
    if (object->is_removed)
        return;
    if (!object->is_compiled)
        give_up("%s is affected, and is no ordinary object", text_at(&update->state, object->path));
    update->is_relinked[number] = true;
    update->relinked_count++;
    update->needs_another_round = true;
}

void relink_users(struct update *update, const struct name_record *name)
{
    FOR_EACH_MENTION(mention, &update->state, name) {
        if (mention->is_used)
            relink_object(update, mention->object);
    }
}

void relink_definers(struct update *update, const struct name_record *name)
{
    FOR_EACH_MENTION(mention, &update->state, name) {
        if (effective_strength(mention->kind) != STRENGTH_UNDEFINED)
            relink_object(update, mention->object);
    }
}

/* Whether the record already has these very bytes. */
static bool is_in_place(const struct update *update, const struct object_record *record, uint32_t file,
                        const struct object_source *source)
{
    return file == record->file && !has_file_changed(update, file) && record->size == source->size
           && record->offset == (uint64_t)(source->bytes - source->container->bytes);
}

void follow_object(struct update *update, uint32_t number, const struct object *object)
{
    struct object_record *record = &update->state.objects.items[number];
    uint32_t file = number_of_file(update, object->source.container);
    uint64_t digest = is_in_place(update, record, file, &object->source)
                          ? record->content_digest
                          : digest_of_contents(&object->source);
    bool is_edited = digest != record->content_digest;
    record->file = file;
    record->content_digest = digest;
    store_source(&update->state, record, object);
    if (!is_edited)
        return;
    record->has_outline = false;
    relink_object(update, number);
}

uint32_t add_object_record(struct update *update, const struct object *object)
{
    struct state *state = &update->state;
    uint32_t number = state->objects.count;
    if (number == update->relinked_capacity)
        update->is_relinked =
            vector_grow(update->is_relinked, &update->relinked_capacity, number + 1, sizeof(bool));
    PUSH(&state->objects,
         (struct object_record){
             .turn = NONE, .file = NONE, .is_compiled = !object->only_symbols && !object->only_data });
    follow_object(update, number, object);
    return number;
}

struct object *reopen_object(struct update *update, uint32_t number)
{
    const struct object_record *record = &update->state.objects.items[number];
    if (!record->is_compiled)
        give_up("%s is affected, and is no ordinary object", text_at(&update->state, record->path));
    const struct mapped_file *file = recorded_file(update, record->file);
    if (!range_fits(record->offset, record->size, file->size))
        give_up("%s is changing", file->path);
    struct object *object = NEW(struct object);
    object->path = text_at(&update->state, record->path);
    object->member_name = text_at(&update->state, record->member_name);
    object->source = (struct object_source){ file, file->bytes + record->offset, record->size };
    return object;
}

void remove_object(struct update *update, uint32_t number)
{
    if (update->state.objects.items[number].is_removed)
        return;
    relink_object(update, number);
    update->relinked_count--;
    update->needs_another_round = true;
    update->state.objects.items[number].is_removed = true;
    update->state.objects.items[number].has_outline = false;
    PUSH(&update->removed, number);
}

void forget_removed_objects(struct update *update)
{
    struct state *state = &update->state;
    FOR_EACH(number, &update->removed) {
        VECTOR(handle) mentions;
        LOAD_VECTOR(&state->store, state->objects.items[*number].mentions, &mentions);
        FOR_EACH(place, &mentions) {
            struct mention_record *mention = store_change(&state->store, *place, sizeof *mention);
            mention->object = 0;
        }
        state->objects.items[*number] =
            (struct object_record){ .turn = NONE, .file = NONE, .is_removed = true };
    }
    uint32_t count = 0;
    FOR_EACH(number, &state->order) {
        if (state->objects.items[*number].is_removed)
            continue;
        state->objects.items[*number].turn = count;
        state->order.items[count++] = *number;
    }
    state->order.count = count;
}
