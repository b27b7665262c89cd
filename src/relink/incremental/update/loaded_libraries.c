#include "relink/incremental/update/loaded_libraries.h"

#include "relink/incremental/record/archives.h"
#include "relink/incremental/record/inputs.h"
#include "relink/incremental/update/files.h"
#include "relink/incremental/update/objects.h"
#include "symbols/indirect_libraries.h"

static uint64_t current_digest(struct update *update, const struct library *library, uint32_t file)
{
    uint64_t *digest = &update->state.files.items[file].library_digest;
    if (!*digest)
        *digest = digest_of_library(library, all_targets[update->state.root.target]);
    /* The warning that a library attaches to a name may concern unchanged objects, which are not read. */
    if (has_file_changed(update, file) && update->options.fatal_warnings)
        update->has_other_libraries = true;
    return *digest;
}

static bool was_loaded(struct state *state, uint64_t digest)
{
    const uint64_t *digests = span_contents(&state->store, state->root.loaded_libraries);
    for (size_t i = 0; i < state->root.loaded_libraries.size / sizeof *digests; i++) {
        if (digests[i] == digest)
            return true;
    }
    return false;
}

/* Returns whether this is the first that the update hears of the library. */
static bool note_if_new(struct update *update, const struct library *library, uint32_t file)
{
    if (update->files.items[file].is_new_library
        || was_loaded(&update->state, current_digest(update, library, file)))
        return false;
    update->files.items[file].is_new_library = update->has_other_libraries = true;
    PUSH(&update->new_libraries, library);
    return true;
}

void compare_named_libraries(struct round *round)
{
    struct update *update = round->update;
    for (size_t i = 0; i < update->state.libraries.count; i++) {
        const struct library *library = round->link.inputs.libraries.items[i];
        struct library_record *record = &update->state.libraries.items[i];
        uint64_t digest = current_digest(update, library, record->file);
        update->must_search |= digest != record->digest;
        record->digest = digest;
        if (record->turn != NONE)
            note_if_new(update, library, record->file);
    }
}

static digest_vector list_loaded(const struct round *round)
{
    digest_vector digests = { 0 };
    FOR_EACH(library, &round->link.inputs.libraries) {
        if (is_loaded(*library))
            PUSH(&digests,
                 current_digest(round->update, *library, number_of_file(round->update, (*library)->source)));
    }
    return digests;
}

void check_loaded_libraries(struct round *round)
{
    struct update *update = round->update;
    const struct program *program = &round->link.program;
    if (needed_library_count(program) != program->libraries.count)
        give_up("an indirect library serves a weak reference");
    FOR_EACH(library, &round->link.inputs.libraries) {
        if (is_loaded(*library) && note_if_new(update, *library, number_of_file(update, (*library)->source)))
            update->needs_another_round = true;
    }
    update->has_other_libraries |=
        list_loaded(round).count != update->state.root.loaded_libraries.size / sizeof(uint64_t);
    /* A round does not read the scripts, so it may have looked for indirect libraries in the wrong places. */
    if (update->has_other_libraries && update->state.root.has_search_directories)
        give_up("the libraries need other libraries than before");
}

static unsigned type_for_users(unsigned type)
{
    return type == STT_GNU_IFUNC ? STT_FUNC : type;
}

/* A copy relocation or a canonical PLT entry was chosen for the symbol that the library had then. */
static void check_fixed_address(struct round *round, uint32_t id)
{
    const struct name_record *old = record_of(round, id);
    unsigned type = type_for_users(round->link.program.symbols[id].type);
    if (type != type_for_users(ELF64_ST_TYPE(old->info)) || type == STT_NOTYPE)
        give_up("%s has become another kind of symbol", name_of(round, id));
    const struct program *program = &round->link.program;
    if (ELF64_ST_VISIBILITY(symbol_record(program, &program->symbols[id])->other) == STV_PROTECTED)
        relink_users(round->update, old);
}

void check_imports(struct round *round)
{
    struct update *update = round->update;
    if (!update->has_other_libraries)
        return;
    FOR_EACH(id, &round->involved) {
        const struct name_record *old = record_of(round, *id);
        const struct symbol *symbol = &round->link.program.symbols[*id];
        bool is_shared = symbol->strength == STRENGTH_SHARED;
        if (is_shared && old->strength == STRENGTH_SHARED && (old->needs & (NEED_COPY | NEED_CANONICAL_PLT)))
            check_fixed_address(round, *id);
    }
}

void record_loaded_libraries(const struct round *round)
{
    struct state *state = &round->update->state;
    digest_vector digests = list_loaded(round);
    SAVE_VECTOR(&state->store, &state->root.loaded_libraries, &digests);
}
