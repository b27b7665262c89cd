#include "relink/incremental/update/matching.h"

#include "read/destinations.h"
#include "read/open.h"
#include "relink/incremental/record/archives.h"
#include "relink/incremental/record/command.h"
#include "relink/incremental/record/inputs.h"
#include "relink/incremental/update/archives.h"
#include "relink/incremental/update/files.h"
#include "relink/incremental/update/objects.h"
#include "relink/incremental/update/order.h"
#include "relink/incremental/update/pairing.h"

struct matcher {
    struct update *update;
    struct state *state;
    struct inputs inputs;
    input_vector sequence;
    id_vector old_objects; /* The numbers of those that the old sequence names. */
};

static const struct object_record *old_object(const struct matcher *matcher, uint32_t index)
{
    return &matcher->state->objects.items[matcher->old_objects.items[index]];
}

static uint64_t old_object_path(void *context, uint32_t index)
{
    const struct matcher *matcher = context;
    return key_of_text(text_at(matcher->state, old_object(matcher, index)->path));
}

static uint64_t new_object_path(void *context, uint32_t index)
{
    return key_of_text(((const struct matcher *)context)->inputs.objects.items[index]->path);
}

static uint64_t old_contents(void *context, uint32_t index)
{
    return old_object(context, index)->content_digest;
}

static uint64_t new_contents(void *context, uint32_t index)
{
    return digest_of_contents(&((const struct matcher *)context)->inputs.objects.items[index]->source);
}

/* An object of -b binary or --just-symbols is never relinked, so it has to stay what it was. */
static void check_special_object(const struct matcher *matcher, const struct object_record *record,
                                 const struct object *object)
{
    if (record->is_compiled || record->has_only_symbols != object->only_symbols
        || !text_equals(object->path, text_at(matcher->state, record->path))
        || has_file_changed(matcher->update, record->file))
        give_up("%s is affected, and is no ordinary object", object->path);
}

static uint32_t adopt_object(struct matcher *matcher, uint32_t partner, const struct object *object)
{
    if (partner == NONE)
        return add_object_record(matcher->update, object);
    uint32_t number = matcher->old_objects.items[partner];
    if (object->only_symbols || object->only_data)
        check_special_object(matcher, old_object(matcher, partner), object);
    else if (old_object(matcher, partner)->is_compiled)
        follow_object(matcher->update, number, object);
    else
        give_up("%s replaces something that is no ordinary object", object->path);
    return number;
}

static void match_objects(struct matcher *matcher)
{
    FOR_EACH(input, &matcher->update->sequence) {
        if (input->kind != INPUT_OBJECT)
            continue;
        PUSH(&matcher->old_objects, input->index);
        matcher->update->files.items[matcher->state->objects.items[input->index].file].may_be_unused = true;
    }
    struct pairing pairing = start_pairing(matcher->old_objects.count, matcher->inputs.objects.count);
    pair_by_key(&pairing, old_object_path, new_object_path, matcher);
    pair_by_key(&pairing, old_contents, new_contents, matcher);
    pair_by_order(&pairing);
    uint32_t next = 0;
    FOR_EACH(input, &matcher->sequence) {
        if (input->kind != INPUT_OBJECT)
            continue;
        input->index = adopt_object(matcher, pairing.partners[next], matcher->inputs.objects.items[next]);
        next++;
    }
}

/* The objects of --start-lib go by the path of the first. */
static uint64_t old_archive_path(void *context, uint32_t index)
{
    const struct matcher *matcher = context;
    const struct archive_record *record = &matcher->state->archives.items[index];
    const struct member_record *first =
        record->file == NONE ? span_contents(&matcher->state->store, record->members) : NULL;
    uint32_t file = first ? first->file : record->file;
    return file == NONE ? 0 : key_of_text(path_of_file(matcher->update, file));
}

static uint64_t new_archive_path(void *context, uint32_t index)
{
    const struct archive *archive = ((const struct matcher *)context)->inputs.archives.items[index];
    const struct mapped_file *file =
        archive->members.count ? archive->members.items[0]->loose : archive->file;
    return file ? key_of_text(file->path) : 0;
}

static bool has_same_loose_members(struct update *update, const struct archive_record *record,
                                   const struct archive *archive)
{
    member_vector members;
    LOAD_VECTOR(&update->state.store, record->members, &members);
    for (size_t i = 0; i < MIN(members.count, archive->members.count); i++) {
        if (members.items[i].file != number_of_file(update, archive->members.items[i]->loose))
            return false;
    }
    return members.count == archive->members.count;
}

static bool is_up_to_date(struct update *update, const struct archive_record *record,
                          const struct archive *archive)
{
    uint32_t file = archive->file ? number_of_file(update, archive->file) : NONE;
    return record->file == file && record->is_linked_whole == archive->linked_whole
           && record->is_searched == archive->searched && !is_archive_stale(update, record)
           && (archive->file || has_same_loose_members(update, record, archive));
}

static void match_archives(struct matcher *matcher)
{
    struct state *state = matcher->state;
    struct pairing pairing = start_pairing(state->archives.count, matcher->inputs.archives.count);
    pair_by_key(&pairing, old_archive_path, new_archive_path, matcher);
    pair_by_order(&pairing);
    matcher->update->must_search |= !is_identity(&pairing);
    const struct archive_record *old = state->archives.items;
    state->archives = (__typeof__(state->archives)){ 0 };
    for (uint32_t i = 0; i < pairing.new_count; i++) {
        uint32_t partner = pairing.partners[i];
        struct archive_record record =
            partner == NONE ? (struct archive_record){ .file = NONE } : old[partner];
        if (!is_up_to_date(matcher->update, &record, matcher->inputs.archives.items[i]))
            matcher->update->must_search |=
                follow_archive(matcher->update, &record, matcher->inputs.archives.items[i]);
        PUSH(&state->archives, record);
    }
}

/* A round compares each library with the digest in its record, so any record will do. */
static void match_libraries(struct matcher *matcher)
{
    struct state *state = matcher->state;
    size_t count = matcher->inputs.libraries.count;
    while (state->libraries.count < count)
        PUSH(&state->libraries, (struct library_record){ 0 });
    state->libraries.count = count;
    for (size_t i = 0; i < count; i++) {
        const struct library *library = matcher->inputs.libraries.items[i];
        struct library_record *record = &state->libraries.items[i];
        const char *soname = text_at(state, record->soname);
        record->file = number_of_file(matcher->update, library->source);
        if (soname && text_equals(soname, library->soname))
            continue;
        record->soname = store_text(&state->store, library->soname);
        state->files.items[record->file].library_digest = 0;
        matcher->update->must_search = matcher->update->has_other_libraries = true;
    }
}

static void open_inputs_again(struct matcher *matcher)
{
    struct inputs *inputs = &matcher->inputs;
    struct link_record *root = &matcher->state->root;
    open_inputs(inputs, &matcher->update->options, NULL);
    const char *format = inputs->script.format.name;
    if (errors_reported() || inputs->script.does_more_than_name_files
        || inputs->target != all_targets[root->target] || (format && text_equals(format, "binary")))
        give_up("the new inputs are not ordinary files");
    uint64_t lists_digest = digest_of_symbol_lists(inputs);
    matcher->update->has_other_symbol_lists = lists_digest != root->symbol_lists_digest;
    root->symbol_lists_digest = lists_digest;
    if (matcher->update->has_other_symbol_lists && inputs->options->retained_symbols)
        give_up("the list of symbols to retain may have changed");
    root->has_search_directories |= inputs->script.search_directories.count > 0;
    if (root->has_search_directories)
        give_up("a script adds to the search path, and the inputs may have changed");
    record_frame(matcher->state, inputs);
}

/* Returns whether it differs from the old one. */
static bool adopt_sequence(struct update *update, input_vector sequence)
{
    bool differs =
        sequence.count != update->sequence.count
        || memcmp(sequence.items, update->sequence.items, sequence.count * sizeof *sequence.items) != 0;
    update->sequence = sequence;
    return differs;
}

void match_inputs(struct update *update)
{
    struct matcher matcher = { .update = update, .state = &update->state };
    if (update->options.incremental.needs_same_inputs)
        give_up("the inputs have to be looked for again");
    update->has_opened_inputs = true;
    open_inputs_again(&matcher);
    matcher.sequence = list_sequence(&matcher.inputs);
    match_objects(&matcher);
    match_archives(&matcher);
    match_libraries(&matcher);
    update->must_search |= adopt_sequence(update, matcher.sequence);
    /* A common symbol has the search read members of thin archives, which are then watched again. */
    update->must_search |= update->state.root.has_commons;
}

bool match_objects_of_frame(struct update *update, const struct frame *frame)
{
    struct matcher matcher = { .update = update,
                               .state = &update->state,
                               .inputs.options = &update->options };
    FOR_EACH(path, &frame->objects) {
        const struct mapped_file *file = map_file(*path);
        if (!file || !elf_format_of(file->bytes, file->size) || is_shared_library(file))
            return false;
        struct object object = { .path = file->path, .source = whole_file(file) };
        PUSH(&matcher.inputs.objects, copy_of(&object, sizeof object));
    }
    check_destinations(&matcher.inputs);
    const uint32_t *run_length = frame->run_lengths.items;
    FOR_EACH(input, &update->sequence) {
        if (input->kind != INPUT_OBJECT) {
            PUSH(&matcher.sequence, *input);
        } else if (input == update->sequence.items || input[-1].kind != INPUT_OBJECT) {
            for (uint32_t left = *run_length++; left; left--)
                PUSH(&matcher.sequence, (struct input_record){ .kind = INPUT_OBJECT });
        }
    }
    match_objects(&matcher);
    if (adopt_sequence(update, matcher.sequence) && !adopt_new_runs(update))
        update->must_search = true;
    return true;
}
