#include "relink/incremental/record/search.h"

#include "base/scheduler.h"
#include "relink/incremental/record/archives.h"
#include "relink/incremental/record/inputs.h"
#include "script/visit_symbols.h"
#include "symbols/internal.h"

enum {
    /* The early part may have so many offers, and an eighth of all besides. */
    FEW_OFFERS = 1000,
    EARLY_SHARE_OF_OFFERS = 8,
};

typedef VECTOR(struct decision_record) decision_vector;

/* One thread's. */
struct workspace {
    id_vector words;
    id_vector group_numbers;
    char separation[CACHE_LINE];
};

struct outliner {
    const struct program *program;
    atomic_bool *is_sought; /* By id. */
    atomic_bool has_grown;
    uint32_t *numbers; /* By id: a sought name's place in the stored list, from 1. */
    struct state *state;
    struct workspace *workspaces;
};

struct use_lister {
    const struct names *names;
    id_vector *ids;
};

struct early_part find_early_part(const struct state *state, const input_vector *sequence)
{
    uint64_t allowance = FEW_OFFERS * sizeof(uint64_t);
    FOR_EACH(archive, &state->archives)
        allowance += archive->offers.size / EARLY_SHARE_OF_OFFERS;
    uint32_t *last_places = NEW_ARRAY(uint32_t, state->archives.count);
    for (uint32_t place = 0; place < sequence->count; place++) {
        if (sequence->items[place].kind == INPUT_ARCHIVE)
            last_places[sequence->items[place].index] = place;
    }
    struct early_part part = { 0 };
    uint32_t archive_count = 0;
    uint32_t last_place = 0;
    uint64_t size = 0;
    bool is_in_group = false;
    for (uint32_t place = 0; place < sequence->count; place++) {
        struct input_record input = sequence->items[place];
        /* Archives are listed in the order in which they are first named. */
        if (input.kind == INPUT_ARCHIVE && input.index == archive_count) {
            size += state->archives.items[archive_count].offers.size;
            last_place = MAX(last_place, last_places[archive_count]);
            archive_count++;
        }
        if (input.kind == INPUT_LIBRARY || size > allowance)
            break;
        is_in_group = input.kind == INPUT_GROUP_START || (is_in_group && input.kind != INPUT_GROUP_END);
        if (archive_count && !is_in_group && input.kind != INPUT_OBJECT && place >= last_place)
            part = (struct early_part){ place + 1, archive_count };
    }
    return part;
}

static void list_script_use(void *context, const struct symbol_use *use)
{
    const struct use_lister *lister = context;
    PUSH(lister->ids, name_id(lister->names, use->name));
}

id_vector list_names_sought_outside_objects(const struct inputs *inputs)
{
    id_vector ids = { 0 };
    FOR_EACH(name, &inputs->options->undefined)
        PUSH(&ids, name_id(&inputs->names, *name));
    FOR_EACH(name, &inputs->options->required)
        PUSH(&ids, name_id(&inputs->names, *name));
    const char *entry = entry_name(&(struct program){ .options = inputs->options, .inputs = inputs });
    if (entry)
        PUSH(&ids, name_id(&inputs->names, entry));
    visit_script_symbols(&inputs->script, &(struct script_symbol_visitor){
                                              .used = list_script_use,
                                              .context = &(struct use_lister){ &inputs->names, &ids } });
    FOR_EACH(place, &inputs->libraries) {
        const struct library *library = *place;
        for (uint32_t i = library->table.first_global; !library->is_unnamed && i < library->table.count;
             i++) {
            if (library->roles[i] == ROLE_REFERENCE || is_versioned_need(library, i))
                PUSH(&ids, library->symbol_ids[i]);
        }
    }
    return ids;
}

uint32_t unversioned_name(const struct names *names, const struct object *object, uint32_t id)
{
    const struct interned *name = object->has_versions ? interned_at(names->table, id) : NULL;
    const char *at = name ? memchr(name->text, '@', name->length) : NULL;
    return at ? intern(names->table, name->text, at - name->text) : 0;
}

/* The resolver looks at the records and spellings of such an object's symbols, which an outline lacks. */
static bool can_be_outlined(const struct linked_object *object)
{
    return object->rank != INTERNAL_OBJECT && !object->source->common_count && !object->source->has_versions;
}

static bool is_sought(const struct outliner *outliner, uint32_t id)
{
    return atomic_load_explicit(&outliner->is_sought[id], memory_order_relaxed);
}

static void mark_sought(struct outliner *outliner, uint32_t id)
{
    if (!id || is_sought(outliner, id))
        return;
    atomic_store_explicit(&outliner->is_sought[id], true, memory_order_relaxed);
    if (!outliner->has_grown)
        outliner->has_grown = true;
}

static void mark_references(void *context, size_t rank)
{
    struct outliner *outliner = context;
    const struct object *object = outliner->program->objects.items[rank].source;
    for (uint32_t i = 0; rank != INTERNAL_OBJECT && i < global_count(object); i++) {
        if (may_seek(object, object->mentions[i]))
            mark_sought(outliner, object->symbol_ids[object->table.first_global + i]);
    }
}

/* Whether a definition counts depends on its group, so the group's signature joins the sought names. */
static void mark_signatures(void *context, size_t rank)
{
    struct outliner *outliner = context;
    const struct object *object = outliner->program->objects.items[rank].source;
    for (uint32_t i = 0; object->groups.count && i < global_count(object); i++) {
        uint32_t group = object->mentions[i].group;
        if (group && is_sought(outliner, object->symbol_ids[object->table.first_global + i]))
            mark_sought(outliner, object->groups.items[group - 1].signature);
    }
}

static void find_sought_names(struct outliner *outliner)
{
    const struct program *program = outliner->program;
    const struct names *names = &program->inputs->names;
    id_vector outside = list_names_sought_outside_objects(program->inputs);
    outliner->is_sought = NEW_ARRAY(atomic_bool, intern_id_limit(names->table));
    FOR_EACH(id, &outside)
        mark_sought(outliner, *id);
    /* The names of --wrap have the first ids in any table, so they have to come first in the list too. */
    for (uint32_t id = 1; id < names->redirection_count && id < intern_id_limit(names->table); id++)
        mark_sought(outliner, interned_at(names->table, id)->text ? id : 0);
    parallel_for(program->objects.count, mark_references, outliner);
    do {
        outliner->has_grown = false;
        parallel_for(program->objects.count, mark_signatures, outliner);
    } while (outliner->has_grown);
}

static void give_number(const struct outliner *outliner, id_vector *ids, uint32_t id)
{
    if (is_sought(outliner, id) && !outliner->numbers[id]) {
        PUSH(ids, id);
        outliner->numbers[id] = ids->count;
    }
}

/* The names of the early part come first, so that its search need not load the others. */
static id_vector number_sought_names(struct outliner *outliner, struct state *state)
{
    const struct names *names = &outliner->program->inputs->names;
    outliner->numbers = NEW_ARRAY(uint32_t, intern_id_limit(names->table));
    id_vector ids = { 0 };
    for (uint32_t id = 1; id < MIN(names->redirection_count, intern_id_limit(names->table)); id++)
        give_number(outliner, &ids, id);
    input_vector sequence;
    LOAD_VECTOR(&state->store, state->root.sequence, &sequence);
    struct early_part early = find_early_part(state, &sequence);
    FOR_EACH(linked, &outliner->program->objects) {
        const struct object *object = linked->source;
        if (linked->position >= early.input_count)
            break;
        for (uint32_t i = object->table.first_global; i < object->table.count; i++)
            give_number(outliner, &ids, object->symbol_ids[i]);
        FOR_EACH(group, &object->groups)
            give_number(outliner, &ids, group->signature);
    }
    state->root.early_name_count = ids.count;
    for (uint32_t id = 1; id < intern_id_limit(names->table); id++)
        give_number(outliner, &ids, id);
    return ids;
}

static void store_sought_names(struct outliner *outliner, struct state *state)
{
    const struct intern_table *table = outliner->program->inputs->names.table;
    id_vector ids = number_sought_names(outliner, state);
    id_vector lengths = { 0 };
    RESERVE(&lengths, ids.count);
    size_t size = 0;
    FOR_EACH(id, &ids) {
        PUSH(&lengths, interned_at(table, *id)->length);
        size += interned_at(table, *id)->length + 1;
    }
    SAVE_BULK(state, &state->root.sought_lengths, &lengths);
    struct span *texts = &state->root.sought_names;
    texts->size = texts->capacity = size;
    char *text = size ? stream_append(state->streams, size, &texts->start) : NULL;
    for (size_t i = 0; text && i < ids.count; i++)
        text = (char *)mempcpy(text, interned_at(table, ids.items[i])->text, lengths.items[i]) + 1;
}

static void draw_outline(void *context, size_t rank)
{
    const struct outliner *outliner = context;
    const struct object *object = outliner->program->objects.items[rank].source;
    if (!can_be_outlined(&outliner->program->objects.items[rank]))
        return;
    const uint32_t *ids = object->symbol_ids + object->table.first_global;
    uint32_t count = 0;
    for (uint32_t i = 0; i < global_count(object); i++)
        count += outliner->numbers[ids[i]] != 0;
    struct workspace *workspace = &outliner->workspaces[thread_number()];
    id_vector *words = &workspace->words;
    RESERVE(words, 2 * (size_t)count + object->groups.count);
    words->count = 2 * (size_t)count;
    RESERVE(&workspace->group_numbers, object->groups.count + 1);
    uint32_t *group_numbers = workspace->group_numbers.items;
    for (size_t i = 0; i < object->groups.count; i++) {
        uint32_t signature = outliner->numbers[object->groups.items[i].signature];
        if (signature)
            PUSH(words, signature);
        group_numbers[i + 1] = signature ? words->count - 2 * (size_t)count : 0;
    }
    for (uint32_t i = 0, next = 0; next < count; i++) {
        if (!outliner->numbers[ids[i]])
            continue;
        struct mention mention = object->mentions[i];
        mention.group = group_numbers[mention.group];
        words->items[next] = outliner->numbers[ids[i]];
        memcpy(&words->items[count + next++], &mention, sizeof mention);
    }
    struct object_record *record = &outliner->state->objects.items[rank];
    record->has_outline = true;
    record->outline_mention_count = count;
    SAVE_BULK(outliner->state, &record->outline, words);
}

void record_outlines(struct state *state, const struct program *program)
{
    _Static_assert(sizeof(struct mention) == sizeof(uint32_t), "a mention is one word of an outline");
    struct outliner outliner = { .program = program,
                                 .state = state,
                                 .workspaces = NEW_ARRAY(struct workspace, scheduler_thread_count()) };
    find_sought_names(&outliner);
    store_sought_names(&outliner, state);
    parallel_for(program->objects.count, draw_outline, &outliner);
}

/* An archive that gives its only member when it is first searched has nothing more to give, whatever names
 * come to be lacking. Rust's standard libraries are like that. The offers of all others go into the filter.
 */
static void filter_offers(struct state *state, const struct program *program)
{
    const struct inputs *inputs = program->inputs;
    bool *gives_member = NEW_ARRAY(bool, inputs->sequence.count + 1);
    FOR_EACH(object, &program->objects)
        gives_member[object->position] |= object->pulled_for != 0;
    input_vector sequence = list_sequence(inputs);
    bool *is_met = NEW_ARRAY(bool, state->archives.count);
    for (size_t i = 0; i < sequence.count; i++) {
        uint32_t archive = sequence.items[i].index;
        if (sequence.items[i].kind != INPUT_ARCHIVE || is_met[archive])
            continue;
        is_met[archive] = true;
        bool is_spent = gives_member[i] && inputs->archives.items[archive]->members.count == 1;
        if (!is_spent && !state->archives.items[archive].is_in_filter)
            add_to_offer_filter(state, &state->archives.items[archive]);
    }
}

static void record_members(struct state *state, const struct program *program, decision_vector *decisions)
{
    const uint32_t *number = state->order.items;
    FOR_EACH(object, &program->objects) {
        while (state->objects.items[*number].is_removed)
            number++;
        if (object->pulled_for)
            PUSH(decisions, (struct decision_record){
                                digest_of_name(&program->inputs->names, object->pulled_for), *number });
        number++;
        state->root.has_commons |= object->source->common_count > 0;
        state->root.has_versioned_names |= object->source->has_versions;
    }
    filter_offers(state, program);
    SAVE_VECTOR(&state->store, &state->root.decisions, decisions);
}

void record_early_search_outcome(struct state *state, const struct program *program, uint32_t turn_count)
{
    decision_vector decisions;
    LOAD_VECTOR(&state->store, state->root.decisions, &decisions);
    size_t count = 0;
    FOR_EACH(decision, &decisions) {
        if (!decision->object || state->objects.items[decision->object].turn >= turn_count)
            decisions.items[count++] = *decision;
    }
    decisions.count = count;
    record_members(state, program, &decisions);
}

void record_search_outcome(struct state *state, const struct program *program)
{
    const struct inputs *inputs = program->inputs;
    decision_vector decisions = { 0 };
    VECTOR(struct keyed) linked = { 0 };
    for (size_t i = 0; i < state->libraries.count; i++) {
        const struct library *library = inputs->libraries.items[i];
        struct library_record *record = &state->libraries.items[i];
        record->turn = NONE;
        if (library->linked)
            PUSH(&linked, (struct keyed){ library->position, i });
        record->was_passed_over = library->was_passed_over;
        if (library->needed_for)
            PUSH(&decisions,
                 (struct decision_record){ .digest = digest_of_name(&inputs->names, library->needed_for) });
    }
    linked.items = sort_by_key(linked.items, linked.count);
    for (size_t turn = 0; turn < linked.count; turn++)
        state->libraries.items[linked.items[turn].value].turn = turn;
    state->root.has_libraries = linked.count > 0;
    record_members(state, program, &decisions);
}
