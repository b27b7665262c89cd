#include "relink/incremental/record/inputs.h"

#include "base/clock.h"
#include "base/scheduler.h"
#include "output/wide_hash.h"
#include "relink/incremental/record/archives.h"
#include "relink/incremental/record/command.h"
#include "relink/incremental/record/frame.h"
#include "relink/incremental/rules/eligibility.h"
#include "relink/watch.h"
#include "synthetic/properties.h"

struct recorder {
    struct state *state;
    const struct program *program;
    struct string_map files;          /* By path: its record, from 1. */
    struct string_map objects;        /* By address: the linked object. */
    struct archive_listing *listings; /* By archive. */
    uint64_t *library_digests;
};

static uint32_t file_number(const struct recorder *recorder, const struct mapped_file *file)
{
    return file ? (uintptr_t)string_map_find(&recorder->files, file->path, strlen(file->path)) - 1 : NONE;
}

/* Zero unless it is linked. */
static uint32_t object_number(const struct recorder *recorder, const struct object *source)
{
    const struct linked_object *object = string_map_find(&recorder->objects, &source, sizeof(void *));
    return object ? object->rank : 0;
}

static void record_files(struct recorder *recorder)
{
    struct state *state = recorder->state;
    watch_list inputs = watch_inputs(is_response_file);
    FOR_EACH(input, &inputs) {
        void **first = string_map_slot(&recorder->files, input->path, strlen(input->path));
        *first = *first ? *first : (void *)(state->files.count + 1);
        PUSH(&state->files,
             (struct file_record){ .path = store_text(&state->store, input->path), .stamp = input->stamp });
    }
}

static void replace_text(struct state *state, struct span *span, const char *text)
{
    store_replace(&state->store, span, text, text ? strlen(text) + 1 : 0);
}

void store_source(struct state *state, struct object_record *record, const struct object *object)
{
    record->offset = object->source.bytes - object->source.container->bytes;
    record->size = object->source.size;
    replace_text(state, &record->path, object->path);
    replace_text(state, &record->member_name, object->member_name);
}

uint64_t digest_of_contents(const struct object_source *source)
{
    return hash_quickly(source->bytes, source->size).low64 | 1;
}

/* Hashing the members of installed libraries would take a third as long as the link, and they hardly ever
 * change. If one does, all its members count as edited, which is slow but right. */
static bool seems_installed(const struct object *object)
{
    const int64_t month = (int64_t)30 * 24 * 60 * 60 * SECOND;
    const struct mapped_file *file = object->source.container;
    return object->member_name && file->path[0] == '/' && file->identity.modified < file_clock() - month;
}

static void digest_object(void *context, size_t rank)
{
    const struct recorder *recorder = context;
    const struct object *object = recorder->program->objects.items[rank].source;
    if (rank != INTERNAL_OBJECT && !seems_installed(object))
        recorder->state->objects.items[rank].content_digest = digest_of_contents(&object->source);
}

static void record_object_sources(struct recorder *recorder)
{
    struct state *state = recorder->state;
    PUSH(&state->objects, (struct object_record){ .file = NONE });
    PUSH(&state->order, INTERNAL_OBJECT);
    for (size_t rank = INTERNAL_OBJECT + 1; rank < recorder->program->objects.count; rank++) {
        const struct linked_object *object = &recorder->program->objects.items[rank];
        *string_map_slot(&recorder->objects, &object->source, sizeof(void *)) = (void *)object;
        struct object_record record = { .turn = rank,
                                        .file = file_number(recorder, object->source->source.container),
                                        .is_compiled = is_compiled_object(object),
                                        .has_only_symbols = object->source->only_symbols,
                                        .wants_executable_stack = object->wants_executable_stack };
        store_source(state, &record, object->source);
        PUSH(&state->objects, record);
        PUSH(&state->order, rank);
    }
    parallel_for(state->objects.count, digest_object, recorder);
}

static void list_archive_task(void *context, size_t index)
{
    const struct recorder *recorder = context;
    const struct inputs *inputs = recorder->program->inputs;
    const struct archive *archive = inputs->archives.items[index];
    struct archive_listing listing = recorder->listings[index] = list_archive(inputs, archive);
    for (size_t i = 0; i < archive->members.count; i++) {
        const struct object *object = archive->members.items[i]->object;
        if (!object)
            continue;
        listing.members.items[i].object = object_number(recorder, object);
        if (object->source.container != archive->file)
            listing.members.items[i].file = file_number(recorder, object->source.container);
    }
}

static void record_archives(struct recorder *recorder)
{
    struct state *state = recorder->state;
    const struct inputs *inputs = recorder->program->inputs;
    recorder->listings = NEW_ARRAY(struct archive_listing, inputs->archives.count);
    parallel_for(inputs->archives.count, list_archive_task, recorder);
    create_offer_filter(state, inputs->offer_count);
    for (size_t i = 0; i < inputs->archives.count; i++) {
        struct archive_record record = { .file = file_number(recorder, inputs->archives.items[i]->file) };
        store_listing(state, &record, inputs->archives.items[i], &recorder->listings[i]);
        PUSH(&state->archives, record);
    }
}

static uint64_t add_text(uint64_t digest, const char *text)
{
    return XXH3_64bits_withSeed(text, text ? strlen(text) + 1 : 0, digest);
}

static uint64_t add_library_symbol(uint64_t digest, const struct library *library, uint32_t index)
{
    const struct elf_symbol *symbol = &library->table.symbols[index];
    uint32_t version = library_version_of(library, index);
    bool is_definition = role_defines_any_version(library->roles[index]);
    uint64_t traits[] = { library->roles[index], symbol->info, symbol->other,
                          library_symbol_is_code(library, index),
                          symbol_type(symbol) == STT_OBJECT ? symbol->size : 0 };
    digest = XXH3_64bits_withSeed(traits, sizeof traits, digest);
    if (version)
        digest = add_text(digest, is_definition ? library->version_names.items[version]
                                                : needed_version_of(library, index));
    return add_text(digest, library->table.names.text + symbol->name);
}

uint64_t digest_of_library(const struct library *library, const struct target *target)
{
    uint64_t digest =
        2 * demands_indirect_access(target, &library->file) + library_is_from_gold_or_gild(library);
    digest = add_text(digest, library->soname);
    FOR_EACH(name, &library->dependencies)
        digest = add_text(digest, *name);
    for (uint32_t i = library->table.first_global; i < library->table.count; i++) {
        if (library->roles[i] != ROLE_NONE)
            digest = add_library_symbol(digest, library, i);
    }
    return digest | 1;
}

static void digest_library_task(void *context, size_t index)
{
    const struct recorder *recorder = context;
    recorder->library_digests[index] =
        digest_of_library(recorder->program->inputs->libraries.items[index], recorder->program->target);
}

static void record_libraries(struct recorder *recorder)
{
    struct state *state = recorder->state;
    const struct inputs *inputs = recorder->program->inputs;
    recorder->library_digests = NEW_ARRAY(uint64_t, inputs->libraries.count);
    parallel_for(inputs->libraries.count, digest_library_task, recorder);
    digest_vector loaded = { 0 };
    for (size_t i = 0; i < inputs->libraries.count; i++) {
        const struct library *library = inputs->libraries.items[i];
        uint32_t file = file_number(recorder, library->source);
        uint64_t digest = state->files.items[file].library_digest = recorder->library_digests[i];
        if (is_loaded(library))
            PUSH(&loaded, digest);
        if (!library->is_unnamed)
            PUSH(&state->libraries,
                 (struct library_record){
                     .soname = store_text(&state->store, library->soname), .digest = digest, .file = file });
    }
    SAVE_VECTOR(&state->store, &state->root.loaded_libraries, &loaded);
}

input_vector list_sequence(const struct inputs *inputs)
{
    struct string_map places = { 0 }; /* By the address of an archive or a library. */
    FOR_EACH(archive, &inputs->archives)
        *string_map_slot(&places, archive, sizeof(void *)) = (void *)(archive - inputs->archives.items);
    FOR_EACH(library, &inputs->libraries)
        *string_map_slot(&places, library, sizeof(void *)) = (void *)(library - inputs->libraries.items);
    input_vector sequence = { 0 };
    FOR_EACH(input, &inputs->sequence) {
        const void *address = input->archive ? (const void *)input->archive : input->library;
        PUSH(&sequence, (struct input_record){
                            .index = (uintptr_t)string_map_find(&places, &address, sizeof address),
                            .kind = input->kind,
                            .as_needed = input->library && input->state.as_needed,
                            .follows_dependencies = input->library && input->state.follows_dependencies,
                            .whole_archive = input->archive && input->state.whole_archive });
    }
    return sequence;
}

static void record_sequence(const struct recorder *recorder)
{
    const struct inputs *inputs = recorder->program->inputs;
    input_vector sequence = list_sequence(inputs);
    for (size_t i = 0; i < sequence.count; i++) {
        if (sequence.items[i].kind == INPUT_OBJECT)
            sequence.items[i].index = object_number(recorder, inputs->sequence.items[i].object);
    }
    SAVE_VECTOR(&recorder->state->store, &recorder->state->root.sequence, &sequence);
}

void record_inputs(struct state *state, const struct program *program)
{
    struct recorder recorder = { .state = state, .program = program };
    record_files(&recorder);
    record_object_sources(&recorder);
    record_archives(&recorder);
    record_libraries(&recorder);
    record_sequence(&recorder);
    record_frame(state, program->inputs);
    state->root.arguments_digest = digest_of_arguments(program->options);
    state->root.symbol_lists_digest = digest_of_symbol_lists(program->inputs);
    state->root.has_search_directories = program->inputs->script.search_directories.count > 0;
}
