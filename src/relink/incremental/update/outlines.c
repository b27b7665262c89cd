/* Which members and libraries are linked depends only on the names that something seeks, and in C++ those are
 * a small part of all names. So the full link stores the sought names, and for each object an outline: its
 * mentions of those names and nothing else. Given the outlines in place of the objects, the resolver makes
 * the same choices, and no archive has to be opened.
 *
 *     main.o   calls f       libx.a(f.o) defines f and h     libx.a(g.o) defines g, calls h
 *
 * Only f is sought, so the outline of f.o has f but not h. Now main.o is edited to call g as well:
 *
 * 1. An edited object is read from its file. It seeks g, which no outline knows, so g is "completed": its
 *    recorded mentions are added to the outlines. It has none.
 * 2. The resolver runs, and asks for g.o. That has no outline, so it is read too.
 * 3. g.o seeks h. Completing h adds its definition to the outline of f.o.
 * 4. That might have changed the outcome, so the resolver runs again. Nothing more is added, and we are done.
 *
 * No outlined object can seek a name that is incomplete, because whatever it seeks is in the stored list. */
#include "relink/incremental/update/outlines.h"

#include "base/trace.h"
#include "read/object_symbols.h"
#include "read/read.h"
#include "relink/incremental/record/search.h"
#include "relink/incremental/update/archives.h"
#include "relink/incremental/update/assignments.h"
#include "relink/incremental/update/inputs.h"
#include "relink/incremental/update/objects.h"
#include "relink/incremental/update/offers.h"
#include "symbols/resolve.h"

enum {
    MOST_SEARCHES = 40
};

/* An object's outline, once something has been added to it. */
struct grown_outline {
    id_vector ids;
    VECTOR(struct mention) mentions;
};

struct candidate_member {
    struct member member; /* It comes first, as in struct candidate. */
    uint32_t archive;
    uint32_t place;
    uint32_t number;
    struct candidate *candidate; /* NULL until it is needed. */
};

struct searcher {
    struct update *update;
    struct state *state;
    const struct early_part *early; /* NULL if all is searched. */
    uint32_t turn_count;            /* Objects with later turns take no part. */
    uint32_t stored_name_count;     /* Those that are loaded. */
    struct options options;
    struct inputs inputs;
    struct member_supplier supplier;
    struct program program;
    struct candidate **candidates;   /* By number; NULL until one is needed. */
    struct grown_outline **grown;    /* Likewise. */
    const struct archive **opened;   /* By archive; likewise. */
    bool *is_among_inputs;           /* By number. The file of any other object may be gone. */
    VECTOR(struct candidate *) read; /* Those that have been read from their files. */
    id_vector complete;              /* The names whose mentions the resolver sees in full. */
    VECTOR(bool) is_complete;        /* By id. */
    bool has_outline_changed;
    VECTOR(struct elf_symbol) blank_symbols;
};

static void load_sought_names(struct searcher *searcher)
{
    struct state *state = searcher->state;
    size_t count = searcher->stored_name_count =
        searcher->early ? state->root.early_name_count : state->root.sought_lengths.size / sizeof(uint32_t);
    const uint32_t *lengths =
        count ? store_read_items(&state->store, state->root.sought_lengths, 0, count, sizeof *lengths) : NULL;
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += lengths[i] + 1;
    const char *text = count ? store_read_items(&state->store, state->root.sought_names, 0, size, 1) : NULL;
    const size_t room_for_libraries = 16384;
    names_create(&searcher->inputs.names, &searcher->options, count + room_for_libraries);
    struct name_batch batch = { .table = searcher->inputs.names.table };
    uint32_t *ids = EXTEND(&searcher->complete, count);
    for (size_t i = 0; i < count; text += lengths[i++] + 1)
        name_batch_add(&batch, (struct intern_key){ text, lengths[i] }, &ids[i]);
    name_batch_flush(&batch);
    /* One thread gets consecutive ids, so the outlines' numbers serve as ids just as they are. */
    bool *is_complete = EXTEND(&searcher->is_complete, count + 1);
    for (size_t i = 0; i < count; i++) {
        if (ids[i] != i + 1)
            give_up("the state's outlines do not fit its names");
        is_complete[ids[i]] = true;
    }
    is_complete[0] = true;
}

static void read_candidate(struct searcher *searcher, struct candidate *candidate,
                           const struct object *object)
{
    candidate->object = *object;
    candidate->is_read = true;
    read_object_headers(&candidate->object, searcher->inputs.target);
    read_object_symbols(&candidate->object, &searcher->inputs.names, searcher->inputs.target,
                        (struct indexed_names){ 0 });
    PUSH(&searcher->read, candidate);
}

/* The resolver looks at a symbol's record only where that cannot affect its choices, so any will do. */
static void set_mentions(struct searcher *searcher, struct object *object, const uint32_t *ids,
                         const void *mentions, uint32_t count)
{
    RESERVE(&searcher->blank_symbols, count);
    object->symbol_ids = (uint32_t *)ids;
    object->mentions = (struct mention *)mentions;
    object->table =
        (struct symbol_table){ .symbols = searcher->blank_symbols.items, .count = count, .names = { "", 1 } };
}

/* False if the outline has names that are not loaded. */
static bool load_outline(struct searcher *searcher, struct candidate *candidate)
{
    const struct object_record *record = &searcher->state->objects.items[candidate->number];
    const uint32_t *words = span_contents(&searcher->state->store, record->outline);
    size_t count = record->outline_mention_count;
    size_t group_count = record->outline.size / sizeof *words - 2 * count;
    candidate->object.path = "";
    if (!words)
        return true;
    for (size_t i = 0; searcher->early && i < 2 * count + group_count; i++) {
        bool is_id = i < count || i >= 2 * count;
        if (is_id && words[i] > searcher->stored_name_count)
            return false;
    }
    set_mentions(searcher, &candidate->object, words, words + count, count);
    RESERVE(&candidate->object.groups, group_count);
    for (size_t i = 0; i < group_count; i++)
        PUSH(&candidate->object.groups, (struct group){ .signature = words[2 * count + i] });
    return true;
}

static struct candidate *candidate_by_number(struct searcher *searcher, uint32_t number)
{
    if (searcher->candidates[number])
        return searcher->candidates[number];
    struct candidate *candidate = searcher->candidates[number] = NEW(struct candidate);
    candidate->number = number;
    candidate->archive = NONE;
    if (!searcher->state->objects.items[number].has_outline || !load_outline(searcher, candidate))
        read_candidate(searcher, candidate, reopen_object(searcher->update, number));
    return candidate;
}

static struct candidate *read_new_member(struct searcher *searcher, const struct candidate_member *wanted)
{
    const struct archive **archive = &searcher->opened[wanted->archive];
    if (!*archive)
        *archive = reopen_archive(searcher->update, &searcher->state->archives.items[wanted->archive]);
    struct member member = { .archive = *archive, .offset = wanted->member.offset };
    if (!(*archive)->file)
        member.loose = (*archive)->members.items[wanted->place]->loose;
    open_member(&member, searcher->inputs.target, NULL);
    struct candidate *candidate = NEW(struct candidate);
    read_candidate(searcher, candidate, member.object);
    return candidate;
}

static struct object *supply_member(void *context, struct member *member)
{
    struct candidate_member *wanted = (struct candidate_member *)member;
    if (!wanted->candidate)
        wanted->candidate =
            wanted->number ? candidate_by_number(context, wanted->number) : read_new_member(context, wanted);
    wanted->candidate->archive = wanted->archive;
    wanted->candidate->place = wanted->place;
    return &wanted->candidate->object;
}

/* The candidate of a recorded mention, if that is known only by its outline. Otherwise NULL. */
static struct candidate *outlined_candidate(struct searcher *searcher, const struct mention_record *mention)
{
    const struct object_record *record = &searcher->state->objects.items[mention->object];
    if (!record->has_outline || record->turn >= searcher->turn_count
        || !searcher->is_among_inputs[mention->object])
        return NULL;
    struct candidate *candidate = candidate_by_number(searcher, mention->object);
    return candidate->is_read ? NULL : candidate;
}

static void replace_outline_by_file(struct searcher *searcher, struct candidate *candidate)
{
    read_candidate(searcher, candidate, reopen_object(searcher->update, candidate->number));
    searcher->has_outline_changed = true;
}

/* Returns the number of the group, from 1. Names are completed one at a time, so it can only be the last. */
static uint32_t add_group(struct object *object, uint32_t signature)
{
    if (!object->groups.count || object->groups.items[object->groups.count - 1].signature != signature)
        PUSH(&object->groups, (struct group){ .signature = signature });
    return object->groups.count;
}

static void add_mention(struct searcher *searcher, struct candidate *candidate, uint32_t id,
                        struct mention_kind kind)
{
    struct object *object = &candidate->object;
    struct grown_outline *grown = searcher->grown[candidate->number];
    if (!grown) {
        grown = searcher->grown[candidate->number] = NEW(struct grown_outline);
        for (uint32_t i = 0; i < object->table.count; i++) {
            PUSH(&grown->ids, object->symbol_ids[i]);
            PUSH(&grown->mentions, object->mentions[i]);
        }
    }
    PUSH(&grown->ids, id);
    PUSH(&grown->mentions,
         (struct mention){ .strength = kind.strength,
                           .visibility = kind.visibility,
                           .weak = (kind.flags & MENTION_IS_WEAK) != 0,
                           .group = kind.flags & MENTION_IN_GROUP ? add_group(object, id) : 0 });
    set_mentions(searcher, object, grown->ids.items, grown->mentions.items, grown->ids.count);
}

static const struct mention_record *first_mention_of(struct searcher *searcher, uint32_t id)
{
    const struct interned *name = interned_at(searcher->inputs.names.table, id);
    handle record = find_name_record(searcher->state, name->text, name->length);
    return record ? mention_at(searcher->state, name_at(searcher->state, record)->first_mention) : NULL;
}

static bool is_complete(const struct searcher *searcher, uint32_t id)
{
    return id < searcher->is_complete.count && searcher->is_complete.items[id];
}

static void complete_name(struct searcher *searcher, uint32_t id)
{
    if (is_complete(searcher, id))
        return;
    if (id >= searcher->is_complete.count)
        EXTEND(&searcher->is_complete, id + 1 - searcher->is_complete.count);
    searcher->is_complete.items[id] = true;
    PUSH(&searcher->complete, id);
    for (const struct mention_record *mention = first_mention_of(searcher, id); mention;
         mention = mention_at(searcher->state, mention->next)) {
        struct candidate *candidate = outlined_candidate(searcher, mention);
        uint8_t flags = mention->kind.flags;
        if (!candidate)
            continue;
        searcher->has_outline_changed = true;
        if (flags & MENTION_OF_GROUP)
            add_group(&candidate->object, id);
        else if ((flags & MENTION_IN_GROUP) && !(flags & MENTION_NAMES_ITS_GROUP))
            replace_outline_by_file(searcher, candidate); /* The record does not say which group it is. */
        else
            add_mention(searcher, candidate, id, mention->kind);
    }
}

/* Whether a member replaces a common symbol depends on the type of its definition, which no outline has. */
static void read_definers(struct searcher *searcher, uint32_t id)
{
    for (const struct mention_record *mention = first_mention_of(searcher, id); mention;
         mention = mention_at(searcher->state, mention->next)) {
        struct candidate *candidate = outlined_candidate(searcher, mention);
        if (candidate && mention->kind.strength == STRENGTH_STRONG)
            replace_outline_by_file(searcher, candidate);
    }
}

static void complete_names_of(struct searcher *searcher, const struct object *object)
{
    for (uint32_t i = 0; !object->damage && i < global_count(object); i++) {
        struct mention mention = object->mentions[i];
        uint32_t id = object->symbol_ids[object->table.first_global + i];
        if (may_seek(object, mention)) {
            complete_name(searcher, id);
            complete_name(searcher, unversioned_name(&searcher->inputs.names, object, id));
        }
        if (mention.group && is_complete(searcher, id))
            complete_name(searcher, object->groups.items[mention.group - 1].signature);
        if (mention.strength == STRENGTH_COMMON)
            read_definers(searcher, id);
    }
}

static void complete_names(struct searcher *searcher)
{
    size_t before;
    do {
        before = searcher->complete.count;
        for (size_t i = 0; i < searcher->read.count; i++)
            complete_names_of(searcher, &searcher->read.items[i]->object);
    } while (searcher->complete.count != before);
}

static void add_archive(struct searcher *searcher, const struct archive_record *record)
{
    if (record->is_jumbled)
        give_up("the index of an archive does not list its members in order");
    struct archive *archive = NEW(struct archive);
    const struct member_record *records = span_contents(&searcher->state->store, record->members);
    size_t count = record->members.size / sizeof *records;
    struct candidate_member *members = NEW_ARRAY(struct candidate_member, count);
    RESERVE(&archive->members, count);
    for (uint32_t i = 0; i < count; i++) {
        members[i] = (struct candidate_member){ .member = { .archive = archive, .offset = records[i].offset },
                                                .archive = searcher->inputs.archives.count,
                                                .place = i,
                                                .number = records[i].object };
        PUSH(&archive->members, &members[i].member);
        searcher->is_among_inputs[records[i].object] = true;
        if (record->is_linked_whole)
            members[i].member.object = supply_member(searcher, &members[i].member);
        else if (records[i].object && !searcher->state->objects.items[records[i].object].has_outline)
            supply_member(searcher, &members[i].member); /* That probably saves a search. */
    }
    PUSH(&searcher->inputs.archives, archive);
}

static void add_input(struct searcher *searcher, const struct input_record *record)
{
    struct inputs *inputs = &searcher->inputs;
    struct input input = { .kind = record->kind,
                           .state = { .as_needed = record->as_needed,
                                      .whole_archive = record->whole_archive } };
    if (input.kind == INPUT_OBJECT) {
        struct candidate *candidate = candidate_by_number(searcher, record->index);
        searcher->is_among_inputs[record->index] = true;
        candidate->place = inputs->sequence.count;
        input.object = &candidate->object;
    } else if (input.kind == INPUT_ARCHIVE) {
        input.archive = inputs->archives.items[record->index];
    } else if (input.kind == INPUT_LIBRARY) {
        input.library = inputs->libraries.items[record->index];
    }
    PUSH(&inputs->sequence, input);
}

static void prepare_inputs(struct searcher *searcher)
{
    struct inputs *inputs = &searcher->inputs;
    load_sought_names(searcher);
    parse_assignments(inputs);
    if (!searcher->early)
        reopen_libraries(searcher->update, inputs);
    FOR_EACH(library, &inputs->libraries) {
        if (read_library_symbols(*library, &inputs->names))
            give_up("%s is damaged", (*library)->path);
    }
    struct early_part whole = { searcher->update->sequence.count, searcher->state->archives.count };
    const struct early_part *part = searcher->early ? searcher->early : &whole;
    for (uint32_t i = 0; i < part->archive_count; i++)
        add_archive(searcher, &searcher->state->archives.items[i]);
    for (uint32_t i = 0; i < part->input_count; i++)
        add_input(searcher, &searcher->update->sequence.items[i]);
    id_vector sought = list_names_sought_outside_objects(inputs);
    FOR_EACH(id, &sought)
        complete_name(searcher, *id);
}

static void forget_last_search(struct inputs *inputs)
{
    FOR_EACH(archive, &inputs->archives) {
        FOR_EACH(member, &(*archive)->members) {
            (*member)->linked = false;
            (*member)->needed_name = 0;
        }
    }
    FOR_EACH(library, &inputs->libraries) {
        (*library)->linked = (*library)->was_passed_over = false;
        (*library)->position = (*library)->needed_for = 0;
    }
}

/* Completes what has been read so far. Returns whether the resolver would now see anything new. */
static bool has_more_to_show(struct searcher *searcher, size_t *offered_count)
{
    searcher->has_outline_changed = false;
    complete_names(searcher);
    id_vector fresh = { searcher->complete.items + *offered_count, searcher->complete.count - *offered_count,
                        0 };
    bool is_first = !searcher->inputs.offers;
    bool has_new_offers = is_first || is_any_name_offered(searcher->state, &searcher->inputs, &fresh);
    if (has_new_offers)
        load_offers(searcher->state, &searcher->inputs, &searcher->complete);
    *offered_count = searcher->complete.count;
    return has_new_offers || searcher->has_outline_changed;
}

const struct program *search_with_outlines(struct update *update, const struct early_part *early,
                                           uint32_t turn_count)
{
    struct state *state = &update->state;
    struct searcher *searcher = NEW(struct searcher);
    *searcher = (struct searcher){ .update = update,
                                   .state = state,
                                   .early = early,
                                   .turn_count = turn_count,
                                   .options = update->options,
                                   .inputs = { .options = &searcher->options,
                                               .target = all_targets[state->root.target],
                                               .supplier = &searcher->supplier,
                                               .read_object_count = turn_count },
                                   .supplier = { supply_member, searcher },
                                   .candidates = NEW_ARRAY(struct candidate *, state->objects.count),
                                   .grown = NEW_ARRAY(struct grown_outline *, state->objects.count),
                                   .is_among_inputs = NEW_ARRAY(bool, state->objects.count),
                                   .opened = NEW_ARRAY(const struct archive *, state->archives.count) };
    searcher->options.warn_common = false; /* The round warns. */
    uint64_t start = trace_clock();
    prepare_inputs(searcher);
    trace_span("load outlines", start);
    size_t offered_count = 0;
    for (unsigned count = 0; has_more_to_show(searcher, &offered_count); count++) {
        if (count == MOST_SEARCHES)
            give_up("the change keeps extracting more members");
        start = trace_clock();
        forget_last_search(&searcher->inputs);
        choose_inputs(&searcher->program, &searcher->inputs);
        trace_span("choose inputs", start);
    }
    if (errors_reported())
        give_up("an object that is needed now is damaged");
    return &searcher->program;
}
