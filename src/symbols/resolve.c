/* Symbol resolution. Which archive members are linked depends on the order of the command line, as in GNU ld:
 *
 *     ld main.o liba.a libb.a      main.o calls f; liba.a has f.o, which calls g;
 *                                  both archives have a g.o
 *
 * When liba.a is reached, f is undefined, so f.o is linked. That makes g undefined, and liba.a is searched
 * again before we move on, so its g.o wins and libb.a gives nothing. Between --start-group and --end-group,
 * all the archives are searched in turn until none gives more.
 *
 * That walk is serial, and three things keep it short. Other threads have already parsed the members that it
 * will probably want (read/read.c), so it works on integer ids. Objects that are linked in any
 * case are resolved on all threads (backlog.h). And no archive index is ever scanned: each
 * index entry is an "offer" with a number, and when a name becomes undefined, its offers join the bit set
 * `wanted_offers`. Searching an archive visits only the set bits in that archive's range. Above, linking f.o
 * sets the bits of both offers of g; by the time that libb.a's is visited, g is defined.
 *
 * Names that are still undefined at the end get the further rounds of `enum round`. */
#include "symbols/resolve.h"

#include "base/pattern_set.h"
#include "read/dependent_libraries.h"
#include "read/read.h"
#include "symbols/add_symbols.h"
#include "symbols/backlog.h"
#include "symbols/describe.h"
#include "symbols/exports.h"
#include "symbols/indirect_libraries.h"
#include "symbols/internal.h"
#include "symbols/late_members.h"
#include "symbols/library_needs.h"
#include "symbols/mentions.h"
#include "symbols/provided.h"
#include "symbols/script_symbols.h"
#include "symbols/undefined_globs.h"
#include "symbols/versions.h"

enum {
    SPARE_OBJECTS = 64 /* Room for the internal object, and for members that were not read ahead. */
};

enum round {
    ROUND_IN_ORDER,
    /* The --as-needed libraries are tried again, because gold accepts a library that comes before its
     * users. */
    ROUND_LIBRARIES_AGAIN,
    /* If the link would otherwise fail, the archives are searched again too. */
    ROUND_ARCHIVES_AGAIN,
    /* Only now is it known which PROVIDEs and dropped libraries count, and they may need members too. */
    ROUND_FOR_LATE_USES,
};

static bool members_replace_common(const struct options *options)
{
    if (options->members_replace_common == CHOICE_DEFAULT)
        return !follows_gold(options, GOLD_KEEPS_COMMON);
    return options->members_replace_common == CHOICE_YES;
}

/* A common symbol pulls in an archive member only if that has a strong definition of it as data. */
static bool replaces_common(struct inputs *inputs, struct member *member, uint32_t id)
{
    struct object *object = read_member(inputs, member);
    if (object->holds_only_ir || object->damage)
        consult_plugins(inputs, object);
    for (uint32_t i = object->table.first_global; !object->damage && i < object->table.count; i++) {
        if (object->symbol_ids[i] == id
            && object->mentions[i - object->table.first_global].strength == STRENGTH_STRONG)
            return symbol_type(&object->table.symbols[i]) != STT_FUNC;
    }
    return false;
}

/* "name@VERSION", if the member defines the offered name as name@@VERSION; otherwise NULL. */
static const char *offered_version(struct program *program, const struct offer *offer)
{
    const struct object *object = read_member(WRITABLE(program->inputs), offer->member);
    for (uint32_t i = object->table.first_global; !object->damage && i < object->table.count; i++) {
        const char *version =
            object->symbol_ids[i] == offer->name ? strstr(object_symbol_name(object, i), "@@") : NULL;
        if (version)
            return join_texts(symbol_name(program, offer->name), version + 1);
    }
    return NULL;
}

/* Whether the member defines name@@VERSION for a reference to name@VERSION that is still unsatisfied. */
static bool supplies_wanted_version(struct program *program, const struct offer *offer)
{
    const char *offered = offered_version(program, offer);
    return offered && version_is_lacking(program, find_symbol(program, offered));
}

/* A library's reference to name@VERSION also pulls in a member that defines name@@VERSION, but not one that
 * defines the plain name. */
static void seek_needed_versions(struct resolver *resolver, const struct library *library)
{
    struct program *program = resolver->program;
    const struct inputs *inputs = program->inputs;
    for (uint32_t i = library->table.first_global; i < library->table.count; i++) {
        uint32_t id = library->symbol_ids[i];
        if (!is_versioned_need(library, i) || program->symbols[id].strength != STRENGTH_UNDEFINED)
            continue;
        FOR_EACH_OFFER(offer, inputs, id) {
            const char *offered = offered_version(program, &inputs->offers[offer]);
            if (offered && text_equals(strchr(offered, '@') + 1, needed_version_of(library, i))) {
                inputs->offers[offer].member->needed_name = id;
                bitset_add(&resolver->wanted_offers, offer);
            }
        }
    }
}

/* After LTO has compiled, a member that holds only IR can no longer be used, even for a call that the
 * compiler has introduced. */
static bool comes_too_late(struct program *program, struct member *member)
{
    const struct object *object =
        program->before_plugins ? read_member(WRITABLE(program->inputs), member) : NULL;
    return object && object->holds_ir && object_problem(object, program->options);
}

static bool offer_is_wanted(const struct resolver *resolver, const struct offer *offer, enum round round)
{
    struct program *program = resolver->program;
    const struct symbol *symbol = &program->symbols[offer->name];
    if (offer->member->linked || (symbol->flags & SYMBOL_ASSIGNED))
        return false;
    if (symbol->strength == STRENGTH_COMMON && round == ROUND_IN_ORDER && !program->before_plugins)
        return members_replace_common(program->options)
               && replaces_common(WRITABLE(program->inputs), offer->member, offer->name);
    if (symbol->strength != STRENGTH_UNDEFINED
        || (round == ROUND_IN_ORDER && was_defined_before_plugins(program, offer->name)))
        return false;
    bool is_sought = symbol->flags & (round == ROUND_ARCHIVES_AGAIN ? SYMBOL_REQUIRED : SYMBOL_SOUGHT);
    is_sought |= round == ROUND_IN_ORDER && offer->member->needed_name == offer->name;
    if (!is_sought
        && !((symbol->flags & SYMBOL_WANTED_BY_VERSION) && supplies_wanted_version(program, offer)))
        return false;
    if (resolver->versioned_references.count && (symbol->flags & SYMBOL_REQUIRED)
        && strchr(symbol_name(program, offer->name), '@') && !version_is_lacking(program, offer->name))
        return false;
    if (round != ROUND_IN_ORDER && linker_may_provide(program, offer->name))
        return false;
    return !comes_too_late(program, offer->member);
}

static bool warns_of_backward_reference(const struct options *options, const struct object *member)
{
    FOR_EACH(glob, &options->excused_backward_references) {
        const char *name = object_name(member);
        if (glob_matches(*glob, member->path, strlen(member->path))
            || glob_matches(*glob, name, strlen(name)))
            return false;
    }
    return options->warn_backward_references;
}

static void pull_member(struct resolver *resolver, const struct input *input, const struct offer *offer,
                        enum round round)
{
    struct program *program = resolver->program;
    struct symbol wanted = program->symbols[offer->name];
    struct object *object = read_member(WRITABLE(program->inputs), offer->member);
    if (round == ROUND_ARCHIVES_AGAIN && warns_of_backward_reference(program->options, object))
        report_warning("backward reference: %s needs %s from %s, which comes before it",
                       owner_name(program, &wanted), readable_name(program, offer->name),
                       object_name(object));
    offer->member->linked = true;
    struct linked_object *linked = link_object(resolver, object, LINK_NOW);
    linked->pulled_for = offer->name;
    linked->pulled_by = wanted.file;
    if (round != ROUND_IN_ORDER) {
        /* The member will be moved to follow its first user. If that user's reference was weak, it may come
         * before the archive, and then the member goes where the archive is. */
        uint32_t archive_position = input - program->inputs->sequence.items;
        if (archive_position >= resolver->given_input_count)
            archive_position = 0; /* It must not go after crtn.o and crtend.o. */
        linked->position = MAX(program->objects.items[wanted.file].position, archive_position);
        program->has_late_members = true;
    }
}

/* The name then stays undefined until the end of the walk, when the earlier library is linked for it. */
static bool is_left_to_library(const struct resolver *resolver, size_t offer, enum round round)
{
    const struct program *program = resolver->program;
    const struct symbol *symbol = &program->symbols[program->inputs->offers[offer].name];
    return round == ROUND_IN_ORDER && bitset_next(&resolver->shadowed_offers, offer, offer + 1) == offer
           && (symbol->flags & SYMBOL_REQUIRED) && symbol->visibility == STV_DEFAULT;
}

/* Goes through the archive's wanted offers in index order, and starts again from the top until none is
 * left. */
static void search_archive(struct resolver *resolver, const struct input *input, enum round round)
{
    size_t begin = input->archive->first_offer;
    size_t end = begin + input->archive->offer_count;
    settle_backlog(resolver);
    for (size_t next = begin; (next = bitset_next(&resolver->wanted_offers, next, end)) < end
                              || (next = bitset_next(&resolver->wanted_offers, begin, end)) < end;) {
        bitset_remove(&resolver->wanted_offers, next);
        const struct offer *offer = &resolver->program->inputs->offers[next];
        if (offer_is_wanted(resolver, offer, round) && !is_left_to_library(resolver, next, round))
            pull_member(resolver, input, offer, round);
    }
}

static void link_whole_archive(struct resolver *resolver, const struct archive *archive)
{
    FOR_EACH(member, &archive->members) {
        if (!(*member)->linked)
            link_object(resolver, (*member)->object, LINK_WITH_OTHERS);
        (*member)->linked = true;
    }
}

static void shadow_offers(struct resolver *resolver, const struct library *library)
{
    const struct inputs *inputs = resolver->program->inputs;
    for (uint32_t i = library->table.first_global; i < library->table.count; i++) {
        uint32_t offer =
            role_defines_name(library->roles[i]) ? first_offer_of(inputs, library->symbol_ids[i]) : 0;
        for (; offer; offer = inputs->offers[offer].next)
            bitset_add(&resolver->shadowed_offers, offer);
    }
}

static void consult_library(struct resolver *resolver, const struct input *input)
{
    settle_backlog(resolver);
    if (input->state.as_needed
        && !(input->library->needed_for = find_need_for_library(
                 resolver, input->library, input - resolver->program->inputs->sequence.items))) {
        if (follows_gold(resolver->program->options, GOLD_KEEPS_EARLY_LIBRARY)
            && !input->library->was_passed_over)
            shadow_offers(resolver, input->library);
        input->library->was_passed_over = true;
        return;
    }
    link_library(resolver, input->library, input - resolver->program->inputs->sequence.items);
    seek_needed_versions(resolver, input->library);
}

/* Links what is needed by now from an archive or a library. The same input may be consulted again later. */
static void consult(struct resolver *resolver, const struct input *input, enum round round)
{
    if (input->kind == INPUT_ARCHIVE && input->state.whole_archive)
        link_whole_archive(resolver, input->archive);
    else if (input->kind == INPUT_ARCHIVE && round != ROUND_LIBRARIES_AGAIN)
        search_archive(resolver, input, round);
    else if (input->kind == INPUT_LIBRARY && !input->library->linked)
        consult_library(resolver, input);
}

static size_t linked_file_count(const struct program *program)
{
    return program->objects.count + program->libraries.count;
}

static void consult_until_settled(struct resolver *resolver, const struct input *begin,
                                  const struct input *end, enum round round)
{
    size_t before;
    do {
        before = linked_file_count(resolver->program);
        for (const struct input *input = begin; input < end; input++)
            consult(resolver, input, round);
    } while (linked_file_count(resolver->program) != before);
    settle_backlog(resolver);
}

/* `seek` asks for more names, and returns whether it has added any. */
static void serve_late_uses(struct resolver *resolver, bool (*seek)(struct resolver *resolver))
{
    const struct inputs *inputs = resolver->program->inputs;
    /* Forget the earlier offers: names that a shared library's objects have left undefined must stay so. */
    resolver->wanted_offers = bitset_create(inputs->offer_count);
    while (seek(resolver))
        consult_until_settled(resolver, inputs->sequence.items,
                              inputs->sequence.items + inputs->sequence.count, ROUND_FOR_LATE_USES);
}

static void add_offers(struct bitset *to, const struct bitset *from, size_t count)
{
    for (size_t offer = 0; (offer = bitset_next(from, offer, count)) < count; offer++)
        bitset_add(to, offer);
}

/* gold takes an --as-needed library's references where the library stands, so the archives after it serve
 * them. `first_rank` is that of the first library that was linked only at the end of the walk. */
static void serve_early_libraries(struct resolver *resolver, size_t first_rank)
{
    const struct program *program = resolver->program;
    const struct inputs *inputs = program->inputs;
    const struct input *end = inputs->sequence.items + inputs->sequence.count;
    struct bitset for_objects = resolver->wanted_offers;
    for (size_t rank = first_rank; rank < program->libraries.count; rank++) {
        const struct library *library = program->libraries.items[rank];
        resolver->wanted_offers = bitset_create(inputs->offer_count);
        for (uint32_t i = library->table.first_global; i < library->table.count; i++) {
            uint32_t offer =
                library->roles[i] == ROLE_REFERENCE ? first_offer_of(inputs, library->symbol_ids[i]) : 0;
            for (; offer; offer = inputs->offers[offer].next)
                bitset_add(&resolver->wanted_offers, offer);
        }
        consult_until_settled(resolver, &inputs->sequence.items[library->position], end, ROUND_FOR_LATE_USES);
        add_offers(&for_objects, &resolver->wanted_offers, inputs->offer_count);
    }
    resolver->wanted_offers = for_objects;
}

/* Tools read -t to learn where -l has led, so it names even a library that gives nothing. */
static void trace_searched_input(const struct program *program, const struct input *input)
{
    if (input->kind == INPUT_LIBRARY)
        trace_file(program, NULL, input->library->path);
    else if (input->kind == INPUT_ARCHIVE && input->archive->file)
        trace_file(program, NULL, input->archive->file->path);
}

static void walk_inputs(struct resolver *resolver)
{
    const struct inputs *inputs = resolver->program->inputs;
    const struct input *group_start = inputs->sequence.items;
    FOR_EACH(input, &inputs->sequence) {
        resolver->position = input - inputs->sequence.items;
        trace_searched_input(resolver->program, input);
        if (input->kind == INPUT_OBJECT)
            link_object(resolver, input->object, LINK_WITH_OTHERS);
        else if (input->kind == INPUT_GROUP_START)
            group_start = input;
        else if (input->kind == INPUT_GROUP_END)
            consult_until_settled(resolver, group_start, input, ROUND_IN_ORDER);
        else
            consult(resolver, input, ROUND_IN_ORDER);
    }
    resolver->position = inputs->sequence.count;
    const struct input *end = inputs->sequence.items + inputs->sequence.count;
    size_t linked_in_order = resolver->program->libraries.count;
    consult_until_settled(resolver, inputs->sequence.items, end, ROUND_LIBRARIES_AGAIN);
    if (follows_gold(inputs->options, GOLD_SERVES_EARLY_LIBRARY))
        serve_early_libraries(resolver, linked_in_order);
    /* A later reference may have hidden the name from the library that it was left to. */
    add_offers(&resolver->wanted_offers, &resolver->shadowed_offers, inputs->offer_count);
    if (reports_undefined_symbols(inputs->options))
        consult_until_settled(resolver, inputs->sequence.items, end, ROUND_ARCHIVES_AGAIN);
}

static void want_all_offers(struct resolver *resolver, const struct archive *archive)
{
    for (uint32_t i = 0; archive && i < archive->offer_count; i++)
        bitset_add(&resolver->wanted_offers, archive->first_offer + i);
}

/* Libraries from .deplibs are searched last, so they only supply what all the given inputs lack. Their
 * members may name further libraries. An incremental update needs none, as such an object causes a full link.
 */
static void search_dependent_libraries(struct resolver *resolver)
{
    struct program *program = resolver->program;
    struct inputs *inputs = WRITABLE(program->inputs);
    if (inputs->options->ignores_dependent_libraries || inputs->options->kind == OUTPUT_RELOCATABLE
        || inputs->supplier)
        return;
    struct dependent_libraries libraries = { 0 };
    for (size_t rank = 0; rank < program->objects.count && !errors_reported(); rank++) {
        const struct object *object = program->objects.items[rank].source;
        if (!object->dependent_libraries || object->damage || object->claimed || object->only_symbols)
            continue;
        size_t input_count = inputs->sequence.count;
        add_dependent_libraries(&libraries, inputs, object);
        reserve_symbols(resolver, 0);
        if (inputs->sequence.count == input_count)
            continue;
        resolver->wanted_offers = bitset_create(inputs->offer_count);
        resolver->shadowed_offers = bitset_create(inputs->offer_count);
        for (size_t i = input_count; i < inputs->sequence.count; i++)
            want_all_offers(resolver, inputs->sequence.items[i].archive);
        if (!errors_reported())
            consult_until_settled(resolver, inputs->sequence.items,
                                  inputs->sequence.items + inputs->sequence.count, ROUND_FOR_LATE_USES);
    }
}

/* The visibility that IR gave a symbol still holds, even if the compiled objects no longer mention it. */
static void inherit_visibilities(struct program *program, const struct program *before)
{
    FOR_EACH(object, &before->objects) {
        for (uint32_t i = 1; object->source->claimed && i < object->source->table.count; i++) {
            uint32_t old_id = object->source->symbol_ids[i];
            struct symbol *symbol =
                &WRITABLE(program->symbols)[find_symbol(program, symbol_name(before, old_id))];
            if (is_defined_here(symbol))
                symbol->visibility =
                    stricter_visibility(symbol->visibility, before->symbols[old_id].visibility);
        }
    }
}

static void refer_to_all(struct resolver *resolver, const string_vector *names)
{
    FOR_EACH(name, names)
        refer_from_command_line(resolver, *name);
}

static void run_search(struct resolver *resolver)
{
    struct program *program = resolver->program;
    const struct inputs *inputs = program->inputs;
    const struct options *options = inputs->options;
    resolver->wanted_offers = bitset_create(inputs->offer_count);
    resolver->shadowed_offers = bitset_create(inputs->offer_count);
    resolver->given_input_count = inputs->sequence.count;
    RESERVE(&program->objects, inputs->read_object_count + SPARE_OBJECTS);
    prepare_marks(resolver);
    create_internal_object(program);
    reserve_symbols(resolver, inputs->local_symbol_count);

    refer_to_all(resolver, &options->undefined);
    refer_to_all(resolver, &options->required);
    refer_to_all(resolver, &inputs->script.undefined_symbols);
    refer_to_matching_offers(resolver);
    seek_entry_symbol(resolver);
    announce_script_symbols(resolver);
    walk_inputs(resolver);
    search_dependent_libraries(resolver);
    refer_to_matching_definitions(resolver);
    if (follows_gold(options, GOLD_TRUSTS_LIBRARIES) && reports_library_needs(options))
        serve_late_uses(resolver, seek_needs_of_dropped_libraries);
    if (inputs->script.statements.count > 0)
        serve_late_uses(resolver, seek_uses_of_provides);
}

void choose_inputs(struct program *program, struct inputs *inputs)
{
    *program = (struct program){ .options = inputs->options, .target = inputs->target, .inputs = inputs };
    run_search(&(struct resolver){ .program = program });
}

void resolve_symbols(struct program *program, struct inputs *inputs, const struct program *before_plugins)
{
    const struct options *options = inputs->options;
    *program = (struct program){
        .options = options, .target = inputs->target, .inputs = inputs, .before_plugins = before_plugins
    };
    struct resolver resolver = { .program = program };
    program->export_rules = before_plugins ? before_plugins->export_rules : read_export_rules(inputs);
    run_search(&resolver);
    if (errors_reported())
        return;
    load_indirect_libraries(&resolver);
    if (errors_reported())
        return;
    find_open_needs(&resolver);
    resolve_versioned_references(&resolver);
    if (program->has_late_members)
        move_late_members(program);
    if (before_plugins)
        inherit_visibilities(program, before_plugins);

    program->is_dynamic = is_position_independent(options) || program->libraries.count > 0;
    bool is_static_pie =
        options->no_dynamic_linker || (options->input_state.static_only && !program->libraries.count);
    program->has_loader = options->kind == OUTPUT_SHARED || (program->is_dynamic && !is_static_pie);
    name_linker_symbols(program);

    uint64_t local_count = 0;
    FOR_EACH(object, &program->objects)
        local_count += object->source->table.first_global;
    reserve_symbols(&resolver, local_count);
    program->symbol_count = program->global_count + local_count;
}
