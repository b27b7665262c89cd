/* Reads all inputs' names in parallel. Which archive members are linked is decided later, by one thread in
 * GNU ld's order (symbols/resolve.c). To keep that short, members are read ahead here on a guess: the first
 * member that offers a name will define it. A wrong guess costs time, but never changes the result. */
#include "read/read.h"

#include "base/arena.h"
#include "base/scheduler.h"
#include "read/destinations.h"
#include "read/object_symbols.h"
#include "read/open.h"
#include "script/visit_symbols.h"

enum {
    /* Starting threads costs about as much as handling this many names, or copying this many bytes. */
    NAMES_WORTH_THREADS = 8000,
    BYTES_WORTH_THREADS = 16 * MIB,
    /* The size of a thin archive says nothing of the work in it. */
    MEMBERS_WORTH_THREADS = 200,
    /* An index omits the names that members only refer to, so those are estimated from the archive's size. */
    ARCHIVE_BYTES_PER_NAME = 4096,
};

struct reader {
    struct inputs *inputs;
    struct task_group tasks;
    VECTOR(struct object *) certain; /* The objects that are linked whatever they define. */
};

static void read_headers_task(void *context, size_t index)
{
    const struct inputs *inputs = context;
    read_object_headers(inputs->objects.items[index], inputs->target);
}

static void list_members_task(void *context, size_t index)
{
    struct archive *archive = ((struct inputs *)context)->archives.items[index];
    const char *problem = archive->file && !uses_index(archive) ? list_all_members(archive) : NULL;
    if (problem)
        report_error("%s: %s", archive->file->path, problem);
}

/* The members that have to be opened at once, because their archive has no index in use. */
struct unindexed {
    struct inputs *inputs;
    VECTOR(struct member *) members;
};

static void open_member_task(void *context, size_t index)
{
    const struct unindexed *unindexed = context;
    struct member *member = unindexed->members.items[index];
    member->taken = true;
    open_member(member, unindexed->inputs->target, unindexed->inputs->early);
}

static void read_symbols(struct inputs *inputs, struct object *object, struct indexed_names indexed)
{
    if (!object->symbol_ids) /* It may have been read early. */
        read_object_symbols(object, &inputs->names, inputs->target, indexed);
    inputs->read_object_count++;
    inputs->local_symbol_count += object->table.first_global;
}

static void read_member_symbols_task(void *context, size_t index)
{
    const struct unindexed *unindexed = context;
    read_symbols(unindexed->inputs, unindexed->members.items[index]->object, (struct indexed_names){ 0 });
}

static void read_symbols_task(void *context, size_t index)
{
    struct inputs *inputs = context;
    read_symbols(inputs, inputs->objects.items[index], (struct indexed_names){ 0 });
}

static void read_library_task(void *context, size_t index)
{
    const struct inputs *inputs = context;
    struct library *library = inputs->libraries.items[index];
    if (library->roles)
        return; /* An earlier round of an incremental update has read it. */
    const char *problem = read_library_symbols(library, &inputs->names);
    if (problem && library->is_unnamed && follows_gold(inputs->options, GOLD_TRUSTS_LIBRARIES))
        library->table.count = 0;
    else if (problem)
        report_error("%s: %s", library->path, problem);
}

void read_late_libraries(struct inputs *inputs, size_t first)
{
    if (first == inputs->libraries.count)
        return;
    check_destinations(inputs);
    uint64_t name_count = 0;
    for (size_t i = first; i < inputs->libraries.count; i++)
        name_count += inputs->libraries.items[i]->table.count;
    start_threads(inputs->options, name_count >= NAMES_WORTH_THREADS);
    intern_table_reserve(inputs->names.table, intern_id_limit(inputs->names.table) + name_count);
    struct task_group libraries = { 0 };
    for (size_t i = first; i < inputs->libraries.count; i++)
        spawn(&libraries, read_library_task, inputs, i);
    wait_for(&libraries);
}

static void offer_definitions(const struct inputs *inputs, const struct archive *archive,
                              struct offer *offers)
{
    FOR_EACH(member, &archive->members) {
        const struct object *object = (*member)->object;
        const char *problem = object_problem(object, inputs->options);
        bool is_spent = object->holds_ir && inputs->follows_plugins;
        if (problem && problem != not_an_elf_object && !is_spent)
            report_error("%s: %s", object_name(object), problem);
        for (uint32_t i = 0; !object->damage && i < global_count(object); i++) {
            if (object->mentions[i].strength != STRENGTH_UNDEFINED)
                *offers++ = (struct offer){ .member = *member,
                                            .name = object->symbol_ids[object->table.first_global + i] };
        }
    }
}

struct offer_lister {
    const struct inputs *inputs;
    uint32_t first;
};

static void list_offers_by_name(void *context, size_t begin, size_t end)
{
    const struct offer_lister *lister = context;
    struct offer *offers = lister->inputs->offers;
    for (uint32_t i = lister->first + begin; i < lister->first + end && offers[i].name; i++)
        offers[i].next = atomic_exchange(&interned_at(lister->inputs->names.table, offers[i].name)->note, i);
}

static void make_offers_task(void *context, size_t index)
{
    const struct inputs *inputs = context;
    struct archive *archive = inputs->archives.items[index];
    struct offer *offers = &inputs->offers[archive->first_offer];
    if (uses_index(archive)) {
        const char *problem = read_index(archive, offers, &inputs->names);
        if (problem)
            report_error("%s: %s", archive->file->path, problem);
    } else if (archive->searched) {
        offer_definitions(inputs, archive, offers);
    }
    parallel_for_ranges(archive->offer_count, OFFERS_PER_TASK, list_offers_by_name,
                        &(struct offer_lister){ inputs, archive->first_offer });
}

static void count_assignment(void *count, const struct assignment *assignment,
                             struct script_location location)
{
    (void)assignment;
    (void)location;
    ++*(uint64_t *)count;
}

static uint64_t count_names_outside_objects(const struct inputs *inputs)
{
    const struct options *options = inputs->options;
    uint64_t names = options->undefined.count + options->required.count + options->wrapped.count
                     + inputs->script.undefined_symbols.count;
    visit_script_symbols(&inputs->script,
                         &(struct script_symbol_visitor){ .assigned = count_assignment, .context = &names });
    return names;
}

/* A group's signature is usually one of the globals, but need not be. */
static uint64_t count_names_in(const struct object *object)
{
    return MAX(global_count(object), object->groups.count);
}

/* Reserves each archive's offers, and returns about how many names all inputs have. */
static uint64_t count_names(struct inputs *inputs)
{
    uint64_t names = count_names_outside_objects(inputs);
    uint64_t offers = 1;
    FOR_EACH(object, &inputs->objects)
        names += count_names_in(*object);
    FOR_EACH(library, &inputs->libraries)
        names += (*library)->table.count;
    FOR_EACH(place, &inputs->archives) {
        struct archive *archive = *place;
        uint64_t count = uses_index(archive) ? archive->index_count : 0;
        FOR_EACH(member, &archive->members)
            count += count_names_in((*member)->object);
        names += count + (uses_index(archive) ? archive->file->size / ARCHIVE_BYTES_PER_NAME : 0);
        archive->first_offer = offers;
        archive->offer_count = archive->searched ? count : 0;
        offers += archive->searched ? count : 0;
    }
    if (offers >= NAME_IS_PROVIDED_FOR)
        fatal("the archives list more than %d symbols", NAME_IS_PROVIDED_FOR);
    inputs->offer_count = offers;
    inputs->offers = NEW_ARRAY(struct offer, offers);
    return names;
}

/* Marks the name as dealt with. Returns false if no archive offers it, or if it was marked already. */
static bool provide_for(const struct inputs *inputs, uint32_t name)
{
    atomic_uint *note = &interned_at(inputs->names.table, name)->note;
    uint32_t value = atomic_load_explicit(note, memory_order_relaxed);
    if (value == 0 || (value & NAME_IS_PROVIDED_FOR))
        return false;
    atomic_store_explicit(note, value | NAME_IS_PROVIDED_FOR, memory_order_relaxed);
    return true;
}

static void note_definitions_task(void *context, size_t index)
{
    const struct reader *reader = context;
    const struct object *object = reader->certain.items[index];
    for (uint32_t i = 0; !object->damage && i < global_count(object); i++) {
        if (object->mentions[i].strength != STRENGTH_UNDEFINED)
            provide_for(reader->inputs, object->symbol_ids[object->table.first_global + i]);
    }
}

static void read_ahead_task(void *context, size_t offer);

static void read_ahead_for(struct reader *reader, const struct object *object)
{
    const struct inputs *inputs = reader->inputs;
    for (uint32_t i = 0; !object->damage && i < global_count(object); i++) {
        uint32_t name = object->symbol_ids[object->table.first_global + i];
        if (object->mentions[i].strength != STRENGTH_UNDEFINED || object->mentions[i].weak
            || !provide_for(inputs, name))
            continue;
        uint32_t first = UINT32_MAX;
        FOR_EACH_OFFER(offer, inputs, name)
            first = MIN(first, offer);
        struct member *member = inputs->offers[first].member;
        if (!member->taken && !atomic_exchange(&member->taken, true))
            spawn(&reader->tasks, read_ahead_task, reader, first);
    }
}

static void read_indexed_member(struct reader *reader, struct member *member)
{
    open_member(member, reader->inputs->target, reader->inputs->early);
    read_symbols(reader->inputs, member->object, member->indexed);
    read_ahead_for(reader, member->object);
}

static void read_ahead_task(void *context, size_t offer)
{
    struct reader *reader = context;
    read_indexed_member(reader, reader->inputs->offers[offer].member);
}

static void start_reading_ahead_task(void *context, size_t index)
{
    struct reader *reader = context;
    read_ahead_for(reader, reader->certain.items[index]);
}

static void read_ahead(struct inputs *inputs, const struct unindexed *unindexed)
{
    struct reader reader = { .inputs = inputs };
    FOR_EACH(object, &inputs->objects)
        PUSH(&reader.certain, *object);
    FOR_EACH(member, &unindexed->members) {
        if ((*member)->archive->linked_whole)
            PUSH(&reader.certain, (*member)->object);
    }
    parallel_for(reader.certain.count, note_definitions_task, &reader);
    parallel_for(reader.certain.count, start_reading_ahead_task, &reader);
    wait_for(&reader.tasks);
}

struct object *read_member(struct inputs *inputs, struct member *member)
{
    if (inputs->supplier)
        return inputs->supplier->supply(inputs->supplier->context, member);
    if (!atomic_exchange(&member->taken, true)) {
        struct reader reader = { .inputs = inputs };
        read_indexed_member(&reader, member);
        wait_for(&reader.tasks);
    }
    return member->object;
}

void consult_plugins(struct inputs *inputs, struct object *object)
{
    if (offer_to_plugins(inputs->claimer, object))
        read_symbols(inputs, object, (struct indexed_names){ 0 });
}

void read_inputs(struct inputs *inputs)
{
    start_threads(inputs->options, inputs->total_size >= BYTES_WORTH_THREADS);
    parallel_for(inputs->objects.count, read_headers_task, inputs);
    parallel_for(inputs->archives.count, list_members_task, inputs);
    struct unindexed unindexed = { .inputs = inputs };
    FOR_EACH(archive, &inputs->archives) {
        FOR_EACH(member, &(*archive)->members)
            PUSH(&unindexed.members, *member);
    }
    start_threads(inputs->options, unindexed.members.count >= MEMBERS_WORTH_THREADS);
    parallel_for(unindexed.members.count, open_member_task, &unindexed);
    FOR_EACH(member, &unindexed.members) {
        if ((*member)->archive->searched)
            offer_to_plugins(inputs->claimer, (*member)->object);
    }

    uint64_t name_count = count_names(inputs);
    start_threads(inputs->options, name_count >= NAMES_WORTH_THREADS);
    if (inputs->early) {
        inputs->names = inputs->early->names;
        intern_table_reserve(inputs->names.table, name_count);
    } else {
        names_create(&inputs->names, inputs->options, name_count);
    }
    struct task_group libraries = { 0 };
    for (size_t i = 0; i < inputs->libraries.count; i++)
        spawn(&libraries, read_library_task, inputs, i);
    parallel_for(inputs->objects.count, read_symbols_task, inputs);
    parallel_for(unindexed.members.count, read_member_symbols_task, &unindexed);
    parallel_for(inputs->archives.count, make_offers_task, inputs);
    if (!errors_reported())
        read_ahead(inputs, &unindexed);
    wait_for(&libraries);
}
