#include "relink/incremental/update/inputs.h"

#include "read/open.h"
#include "relink/incremental/update/files.h"
#include "relink/incremental/update/objects.h"

enum {
    /* If the relinked objects exceed both limits, a full link is quicker. */
    MOST_BYTES = 16 * MIB,
    LARGEST_SHARE_IN_PERCENT = 15,
    LIBRARY_BYTES_PER_BYTE_READ = 8, /* Only its dynamic symbols are read. */
};

static void check_amount(struct update *update)
{
    uint64_t total = 0;
    uint64_t relinked = 0;
    for (size_t i = 0; i < update->state.objects.count; i++) {
        total += update->state.objects.items[i].size;
        if (update->is_relinked[i] && !update->state.objects.items[i].is_removed)
            relinked += update->state.objects.items[i].size;
    }
    if (relinked > MOST_BYTES && relinked > total / 100 * LARGEST_SHARE_IN_PERCENT)
        give_up("too much of the program is affected");
    /* Most of a small update's steps are serial, and idle threads slow down its page faults. */
    uint64_t to_read = relinked;
    FOR_EACH(library, &update->state.libraries)
        to_read += update->state.files.items[library->file].stamp.identity.size / LIBRARY_BYTES_PER_BYTE_READ;
    start_threads(&update->options, to_read > MOST_BYTES);
    update->options.threads = false;
}

void reopen_libraries(struct update *update, struct inputs *inputs)
{
    FOR_EACH(record, &update->state.libraries) {
        const struct mapped_file *file = recorded_file(update, record->file);
        struct library *library = NEW(struct library);
        *library = (struct library){ .path = file->path,
                                     .source = file,
                                     .soname = text_at(&update->state, record->soname) };
        if (read_library_headers(library, file->bytes, file->size, inputs->target))
            give_up("%s is damaged", file->path);
        PUSH(&inputs->libraries, library);
    }
}

/* The others stay out of the sequence. Whether they are needed is for the search to say, which sees all the
 * objects. */
static void add_linked_libraries(const struct state *state, struct inputs *inputs)
{
    VECTOR(struct keyed) linked = { 0 };
    for (size_t i = 0; i < state->libraries.count; i++) {
        if (state->libraries.items[i].turn != NONE)
            PUSH(&linked, (struct keyed){ state->libraries.items[i].turn, i });
    }
    linked.items = sort_by_key(linked.items, linked.count);
    FOR_EACH(library, &linked)
        PUSH(&inputs->sequence,
             (struct input){ .kind = INPUT_LIBRARY, .library = inputs->libraries.items[library->value] });
}

/* Resolution may change a library's ids. */
static struct library copy_of_library(const struct library *library)
{
    struct library copy = *library;
    copy.symbol_ids = copy_of(library->symbol_ids, library->table.count * sizeof *library->symbol_ids);
    return copy;
}

void remember_names(struct round *round)
{
    struct update *update = round->update;
    if (update->known_names)
        return;
    update->known_names = NEW(struct early_inputs);
    update->known_names->names = round->link.inputs.names;
    FOR_EACH(library, &round->link.inputs.libraries)
        PUSH(&update->read_libraries, copy_of_library(*library));
}

static void add_libraries(struct update *update, struct inputs *inputs)
{
    inputs->early = update->known_names;
    if (!update->known_names)
        reopen_libraries(update, inputs);
    FOR_EACH(read, &update->read_libraries) {
        struct library library = copy_of_library(read);
        PUSH(&inputs->libraries, copy_of(&library, sizeof library));
    }
    add_linked_libraries(&update->state, inputs);
}

void assemble_inputs(struct round *round)
{
    struct update *update = round->update;
    struct state *state = &update->state;
    struct inputs *inputs = &round->link.inputs;
    check_amount(update);
    round->link.options = inputs->options = &update->options;
    inputs->target = all_targets[state->root.target];

    round->stand_in = NEW(struct object);
    PUSH(&inputs->sequence, (struct input){ .kind = INPUT_OBJECT, .object = round->stand_in });
    PUSH(&round->numbers, INTERNAL_OBJECT);
    PUSH(&round->numbers, NONE);
    FOR_EACH(number, &state->order) {
        if (!update->is_relinked[*number] || state->objects.items[*number].is_removed)
            continue;
        struct object *object = reopen_object(update, *number);
        PUSH(&inputs->objects, object);
        PUSH(&inputs->sequence, (struct input){ .kind = INPUT_OBJECT, .object = object });
        PUSH(&round->numbers, *number);
    }
    add_libraries(update, inputs);
}
