#include "relink/incremental/record/inputs.h"

#include "base/hash.h"
#include "base/scheduler.h"
#include "relink/incremental/record/command.h"
#include "relink/incremental/rules/eligibility.h"
#include "relink/watch.h"

struct recorder {
    struct state *state;
    const struct program *program;
    const uint32_t *positions;   /* By index in the sequence. */
    struct string_map files;     /* By key: its first record, from 1. */
    struct string_map objects;   /* By address: the linked object. */
    struct string_map libraries; /* By address: the first input that names it. */
    VECTOR(const struct member *) members;
    struct member_record *member_records;
    bool has_commons;
};

static uint32_t file_number(const struct recorder *recorder, const struct mapped_file *file)
{
    return (uintptr_t)string_map_find(&recorder->files, &file->identity.key, sizeof file->identity.key) - 1;
}

static void record_files(struct recorder *recorder)
{
    struct state *state = recorder->state;
    watch_list inputs = watch_inputs(is_response_file);
    FOR_EACH(input, &inputs) {
        const struct file_key *key = &input->stamp.identity.key;
        void **first = string_map_slot(&recorder->files, key, sizeof *key);
        *first = *first ? *first : (void *)(state->files.count + 1);
        PUSH(&state->files, (struct file_record){ store_text(&state->store, input->path),
                                                  (uintptr_t)*first - 1, input->stamp });
    }
}

static void record_object_sources(struct recorder *recorder)
{
    struct state *state = recorder->state;
    PUSH(&state->objects, (struct object_record){ .file = NONE, .first_offer = NONE });
    PUSH(&state->order, INTERNAL_OBJECT);
    for (size_t rank = INTERNAL_OBJECT + 1; rank < recorder->program->objects.count; rank++) {
        struct linked_object *object = &recorder->program->objects.items[rank];
        const struct object_source *source = &object->source->source;
        *string_map_slot(&recorder->objects, &object->source, sizeof(void *)) = object;
        recorder->has_commons |= object->source->common_count > 0;
        PUSH(&state->order, rank);
        PUSH(&state->objects, (struct object_record){
                                  .turn = rank,
                                  .offset = source->bytes - source->container->bytes,
                                  .size = source->size,
                                  .file = file_number(recorder, source->container),
                                  .position = recorder->positions[object->position],
                                  .first_offer = NONE,
                                  .path = store_text(&state->store, object->source->path),
                                  .member_name = store_text(&state->store, object->source->member_name),
                                  .is_whole_file = source->size == source->container->size,
                                  .is_compiled = is_compiled_object(object),
                                  .wants_executable_stack = object->wants_executable_stack,
                              });
    }
}

uint64_t digest_of_contents(const struct mapped_file *file)
{
    return hash_bytes(file->bytes, file->size);
}

/* The files of a thin archive's members are watched like any others. */
uint64_t digest_of_member(const struct member *member, bool with_contents)
{
    size_t names_size = 0;
    for (uint32_t i = 0; i < member->indexed.count; i++)
        names_size += member->indexed.offers[i].length + 1;
    uint64_t digest = hash_bytes(member->indexed.text, names_size);
    struct member_contents contents;
    if (!with_contents || member->archive->thin
        || find_member_contents(member->archive, member->offset, &contents))
        return digest;
    digest = XXH3_64bits_withSeed(contents.name, strlen(contents.name), digest);
    return XXH3_64bits_withSeed(contents.source.bytes, contents.source.size, digest);
}

static uint32_t object_number(const struct recorder *recorder, const struct member *member)
{
    const struct linked_object *object =
        member->linked ? string_map_find(&recorder->objects, &member->object, sizeof(void *)) : NULL;
    return object ? object->rank : 0;
}

static void record_member(void *context, size_t index)
{
    const struct recorder *recorder = context;
    const struct member *member = recorder->members.items[index];
    recorder->member_records[index] =
        (struct member_record){ digest_of_member(member, member->linked || recorder->has_commons),
                                object_number(recorder, member) };
}

/* An archive that is searched without an index gets no record, so any change to it means a full link. */
static bool can_compare_members(const struct archive *archive)
{
    return archive->file && (uses_index(archive) || !archive->searched);
}

static void record_archives(struct recorder *recorder)
{
    struct state *state = recorder->state;
    const struct inputs *inputs = recorder->program->inputs;
    FOR_EACH(archive, &inputs->archives) {
        for (size_t i = 0; can_compare_members(*archive) && i < (*archive)->members.count; i++)
            PUSH(&recorder->members, (*archive)->members.items[i]);
    }
    recorder->member_records = NEW_ARRAY(struct member_record, recorder->members.count);
    parallel_for(recorder->members.count, record_member, recorder);
    const struct member_record *next = recorder->member_records;
    FOR_EACH(archive, &inputs->archives) {
        if (!can_compare_members(*archive))
            continue;
        struct archive_record record = { .file = file_number(recorder, (*archive)->file),
                                         .is_linked_whole = (*archive)->linked_whole,
                                         .may_replace_commons = recorder->has_commons };
        store_replace(&state->store, &record.members, next, (*archive)->members.count * sizeof *next);
        next += (*archive)->members.count;
        PUSH(&state->archives, record);
    }
}

static void record_library(struct recorder *recorder, const struct input *input, uint32_t position)
{
    const struct library *library = input->library;
    void **first = string_map_slot(&recorder->libraries, &input->library, sizeof(void *));
    *first = *first ? *first : (void *)input;
    if (library->linked && library->position != position)
        return;
    struct library_record record = {
        .soname = store_text(&recorder->state->store, library->soname),
        .file = file_number(recorder, library->source),
        .position = recorder->positions[position],
        .first_position =
            recorder->positions[(const struct input *)*first - recorder->program->inputs->sequence.items],
        .is_linked = library->linked,
        .as_needed = input->state.as_needed,
    };
    PUSH(&recorder->state->libraries, record);
}

uint64_t digest_of_indirect_libraries(const struct program *program)
{
    char_vector words = { 0 };
    FOR_EACH(library, &program->inputs->libraries) {
        if ((*library)->is_unnamed)
            append_string(&words, (*library)->path);
    }
    append_string(&words, "");
    FOR_EACH(missing, &program->missing_libraries)
        append_string(&words, missing->name);
    return hash_bytes(words.items, words.count);
}

static void record_sequence(struct recorder *recorder)
{
    const struct inputs *inputs = recorder->program->inputs;
    for (uint32_t position = 0; position < inputs->sequence.count; position++) {
        const struct input *input = &inputs->sequence.items[position];
        if (input->kind == INPUT_LIBRARY)
            record_library(recorder, input, position);
        if (input->kind != INPUT_ARCHIVE || input->state.whole_archive)
            continue;
        FOR_EACH(member, &input->archive->members) {
            uint32_t number = object_number(recorder, *member);
            struct object_record *object = &recorder->state->objects.items[number];
            object->first_offer = number ? MIN(object->first_offer, recorder->positions[position]) : NONE;
        }
    }
}

static void record_if_plain_object(void *context, size_t index)
{
    const struct recorder *recorder = context;
    const struct input *input = &recorder->program->inputs->sequence.items[index];
    const struct linked_object *object =
        is_plain_object(input) ? string_map_find(&recorder->objects, &input->object, sizeof(void *)) : NULL;
    if (!object)
        return;
    struct object_record *record = &recorder->state->objects.items[object->rank];
    record->is_plain = true;
    record->content_digest = digest_of_contents(input->object->source.container);
}

void record_inputs(struct state *state, const struct program *program)
{
    struct recorder recorder = { .state = state,
                                 .program = program,
                                 .positions = list_positions(program->inputs) };
    record_files(&recorder);
    record_object_sources(&recorder);
    record_archives(&recorder);
    record_sequence(&recorder);
    parallel_for(program->inputs->sequence.count, record_if_plain_object, &recorder);
    state->root.arguments_digest = digest_of_arguments(program->options);
    state->root.frame_digest = digest_of_frame(program->inputs);
    state->root.indirect_library_digest = digest_of_indirect_libraries(program);
}
