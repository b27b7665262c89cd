/* Adds one object or shared library (DSO) to the link. */
#include "symbols/add_symbols.h"

#include "read/read.h"
#include "symbols/backlog.h"
#include "symbols/commons.h"
#include "symbols/describe.h"
#include "symbols/internal.h"
#include "symbols/late_members.h"
#include "symbols/mentions.h"
#include "symbols/provided.h"
#include "symbols/versions.h"

#include <stdio.h>

void reserve_symbols(struct resolver *resolver, size_t extra)
{
    struct program *program = resolver->program;
    uint32_t count = intern_id_limit(program->inputs->names.table);
    if ((uint64_t)count + extra > UINT32_MAX)
        fatal("the inputs have more than %u symbols", UINT32_MAX);
    if (count + extra > resolver->capacity || !program->symbols) {
        resolver->capacity =
            MAX(count + extra, resolver->capacity + resolver->capacity / 2) + INTERN_PAGE_SIZE;
        struct symbol *grown = NEW_ARRAY(struct symbol, resolver->capacity);
        if (program->symbols)
            memcpy(grown, program->symbols, program->global_count * sizeof *grown);
        program->symbols = grown;
    }
    RESERVE(&resolver->marks, count);
    program->global_count = count;
}

void want_offers(struct resolver *resolver, uint32_t id)
{
    const struct inputs *inputs = resolver->program->inputs;
    FOR_EACH_OFFER(offer, inputs, id)
        bitset_add(&resolver->wanted_offers, offer);
}

void seek_symbol(struct resolver *resolver, uint32_t id)
{
    struct symbol *symbol = &WRITABLE(resolver->program->symbols)[id];
    if (symbol->strength == STRENGTH_UNDEFINED && !(symbol->flags & SYMBOL_SOUGHT))
        want_offers(resolver, id);
    symbol->flags |= SYMBOL_SOUGHT;
}

static void choose_comdat_groups(uint8_t *restrict marks, struct object *object)
{
    FOR_EACH(group, &object->groups) {
        if (!group->signature)
            continue;
        group->discarded = marks[group->signature] & MARK_GROUP_TAKEN;
        marks[group->signature] |= MARK_GROUP_TAKEN;
        object->content_count -= group->discarded * group->content_count;
    }
}

/* ".symver name, name@@VERSION" leaves two entries for one definition. The versioned entry is the one to
 * use. */
static bool is_plain_name_for(const struct object *object, uint32_t plain, uint32_t versioned)
{
    const struct elf_symbol *records = object->table.symbols;
    return !strchr(object_symbol_name(object, plain), '@')
           && records[plain].section == records[versioned].section
           && records[plain].value == records[versioned].value;
}

static void note_versions(struct resolver *resolver, const struct object *object, uint32_t rank)
{
    struct program *program = resolver->program;
    for (uint32_t i = object->table.first_global; i < object->table.count; i++) {
        const char *name = object_symbol_name(object, i);
        const char *at = strchr(name, '@');
        if (!at)
            continue;
        struct symbol *symbol = &WRITABLE(program->symbols)[object->symbol_ids[i]];
        if (at[1] != '@') {
            uint32_t base = intern(program->inputs->names.table, name, at - name);
            reserve_symbols(resolver, 0);
            WRITABLE_AT(program->symbols, base).flags |= SYMBOL_WANTED_BY_VERSION;
            want_offers(resolver, base);
            PUSH(&resolver->versioned_references, (struct versioned_reference){ rank, i, base });
        } else if (object->table.symbols[i].section != SHN_UNDEF) {
            bool leads = is_defined_here(symbol) && symbol->file == rank
                         && (symbol->index == i || is_plain_name_for(object, symbol->index, i));
            if (leads)
                symbol->index = i;
            PUSH(&resolver->default_definitions,
                 (struct default_definition){ object->symbol_ids[i], rank, i, mention_of(object, i).strength,
                                              at + 2, leads });
        }
    }
}

static COLD void displace_late_members(struct program *program, const struct object *object, uint32_t rank)
{
    for (uint32_t i = object->table.first_global; i < object->table.count; i++) {
        struct mention mention = mention_of(object, i);
        struct symbol *symbol = &WRITABLE(program->symbols)[object->symbol_ids[i]];
        if (mention.strength == symbol->strength && symbol->file != rank
            && yields_to_equal(program, object->symbol_ids[i]))
            take_ownership(symbol, mention.strength, rank, i);
    }
}

static bool is_from_excluded_library(const struct program *program, const struct object *object)
{
    FOR_EACH(name, &program->options->excluded_libraries) {
        const char *archive = file_name_of(object->path);
        size_t length = strlen(*name);
        bool named =
            strncmp(archive, *name, length) == 0 && (!archive[length] || text_equals(archive + length, ".a"));
        if (object->member_name && (named || text_equals(*name, "ALL")))
            return true;
    }
    return false;
}

void trace_file(const struct program *program, const struct object *object, const char *path)
{
    if (program->options->trace_files && !program->inputs->follows_plugins)
        puts(object ? object_name(object) : path);
}

static void check_file_count(const struct program *program)
{
    if (program->objects.count + program->libraries.count >= MAX_LINKED_FILES)
        fatal("more than %d objects and libraries are linked", MAX_LINKED_FILES);
}

static bool follows_late_members(const struct program *program)
{
    return program->before_plugins && program->before_plugins->has_late_members;
}

/* Whether the object has to see the symbols exactly as the objects before it leave them. */
static bool must_resolve_in_order(const struct program *program, const struct object *object)
{
    return object->common_count || object->has_versions || program->options->warn_common
           || follows_late_members(program);
}

static void resolve_in_order(struct resolver *resolver, const struct object *object, uint32_t rank)
{
    settle_backlog(resolver);
    for (uint32_t i = object->table.first_global; i < object->table.count; i++)
        resolve_mention(resolver, rank, i);
    if (follows_late_members(resolver->program))
        displace_late_members(resolver->program, object, rank);
    if (object->has_versions)
        note_versions(resolver, object, rank);
}

struct linked_object *link_object(struct resolver *resolver, struct object *object, enum urgency urgency)
{
    struct program *program = resolver->program;
    uint32_t rank = program->objects.count;
    check_file_count(program);
    PUSH(&program->objects,
         (struct linked_object){ .source = object, .rank = rank, .position = resolver->position });
    consult_plugins(WRITABLE(program->inputs), object);
    const char *problem = object_problem(object, program->options);
    if (problem) {
        settle_backlog(resolver); /* The backlog cannot skip a rank. */
        report_error("%s: %s", object_name(object), problem);
        return &WRITABLE(program->objects.items)[rank];
    }
    trace_file(program, object, NULL);
    reserve_symbols(resolver, 0);
    prefetch_range(object->groups.items, object->groups.count * sizeof(struct group));
    if (urgency == LINK_NOW)
        prefetch_mentions(object, object->table.first_global, object->table.count);
    choose_comdat_groups(resolver->marks.items, object);
    object->hides_definitions = is_from_excluded_library(program, object);
    if (must_resolve_in_order(program, object) || (urgency == LINK_NOW && object->hides_definitions))
        resolve_in_order(resolver, object, rank);
    else if (urgency == LINK_NOW)
        resolve_new_mentions(resolver, rank);
    else
        add_to_backlog(resolver, rank);
    return &WRITABLE(program->objects.items)[rank];
}

static bool library_would_define(const struct program *program, const struct symbol *symbol,
                                 enum library_role role)
{
    if (symbol->strength == STRENGTH_COMMON)
        return yields_common_to(program, symbol, role);
    return role_defines_name(role) && symbol->strength == STRENGTH_UNDEFINED
           && symbol->visibility == STV_DEFAULT;
}

static void note_dependencies(struct resolver *resolver, struct library *library)
{
    FOR_EACH(name, &library->dependencies)
        *string_map_slot(&resolver->depended_on, *name, strlen(*name)) = library;
}

static bool is_visible_mention(enum library_role role)
{
    return role != ROLE_NONE && role != ROLE_OLD_VERSION;
}

/* Whether the loader will search `library` before the one that now defines the symbol. That happens when
 * --as-needed links a library late. */
static bool comes_before_definer(const struct program *program, const struct symbol *symbol,
                                 const struct library *library)
{
    return symbol->strength == STRENGTH_SHARED
           && program->libraries.items[symbol->file]->position > library->position;
}

void link_library(struct resolver *resolver, struct library *library, uint32_t position)
{
    struct program *program = resolver->program;
    uint32_t rank = program->libraries.count;
    check_file_count(program);
    PUSH(&program->libraries, library);
    library->linked = true;
    library->position = position;
    note_dependencies(resolver, library);
    for (uint32_t i = library->table.first_global; i < library->table.count; i++) {
        enum library_role role = library->roles[i];
        struct symbol *symbol = &WRITABLE(program->symbols)[library->symbol_ids[i]];
        if (!is_visible_mention(role))
            continue;
        symbol->flags |= SYMBOL_IN_LIBRARY;
        if (UNLIKELY(symbol->strength == STRENGTH_COMMON))
            make_room_for_library(program, library->symbol_ids[i], library, i);
        if (library_would_define(program, symbol, role)
            || (role_defines_name(role) && comes_before_definer(program, symbol, library))) {
            take_ownership(symbol, STRENGTH_SHARED, rank, i);
        } else if (role == ROLE_REFERENCE) {
            symbol->flags |= SYMBOL_REQUIRED_BY_LIBRARY;
            seek_symbol(resolver, library->symbol_ids[i]);
        }
    }
}

uint32_t find_versioned_name(const struct program *program, const struct library *library, uint32_t index)
{
    uint32_t base = library->symbol_ids[index];
    if (!role_defines_any_version(library->roles[index])
        || !(program->symbols[base].flags & SYMBOL_WANTED_BY_VERSION))
        return 0;
    uint32_t version = library_version_of(library, index);
    if (!version)
        return 0;
    return find_symbol(
        program, format_text("%s@%s", symbol_name(program, base), library->version_names.items[version]));
}

bool was_defined_before_plugins(const struct program *program, uint32_t id)
{
    const struct program *before = program->before_plugins;
    const struct symbol *symbol =
        before ? &before->symbols[find_symbol(before, symbol_name(program, id))] : NULL;
    if (!symbol || symbol->strength == STRENGTH_UNDEFINED)
        return false;
    return symbol->strength == STRENGTH_SHARED || !before->objects.items[symbol->file].source->claimed;
}

static bool would_stay_undefined(const struct program *program, uint32_t id)
{
    return program->symbols[id].strength == STRENGTH_UNDEFINED && !linker_may_provide(program, id);
}

/* A name that an object uses and the library defines, but that is bound to a later library; or zero. */
static uint32_t find_overridden_name(const struct program *program, const struct library *library,
                                     uint32_t position)
{
    for (uint32_t i = library->table.first_global; i < library->table.count; i++) {
        const struct symbol *symbol = &program->symbols[library->symbol_ids[i]];
        if ((symbol->flags & SYMBOL_REQUIRED) && symbol->strength == STRENGTH_SHARED
            && role_defines_name(library->roles[i])
            && program->libraries.items[symbol->file]->position > position)
            return library->symbol_ids[i];
    }
    return 0;
}

uint32_t find_need_for_library(const struct resolver *resolver, const struct library *library,
                               uint32_t position)
{
    const struct program *program = resolver->program;
    /* The loader loads another library's DT_NEEDED entries anyway, so references from libraries are no reason
     * to keep one of those. */
    bool is_dependency = string_map_find(&resolver->depended_on, library->soname, strlen(library->soname));
    bool is_late = resolver->position == program->inputs->sequence.count;
    unsigned reasons = SYMBOL_REQUIRED | (is_dependency ? 0 : SYMBOL_REQUIRED_BY_LIBRARY);
    for (uint32_t i = library->table.first_global; i < library->table.count; i++) {
        const struct symbol *symbol = &program->symbols[library->symbol_ids[i]];
        if ((symbol->flags & reasons) && !(symbol->flags & SYMBOL_ASSIGNED)
            && library_would_define(program, symbol, library->roles[i])
            && (!is_late || would_stay_undefined(program, library->symbol_ids[i]))
            && !(library->was_left_out && was_defined_before_plugins(program, library->symbol_ids[i])))
            return library->symbol_ids[i];
        if (symbol->flags & SYMBOL_WANTED_BY_VERSION) {
            if (version_is_lacking(program, find_versioned_name(program, library, i)))
                return library->symbol_ids[i];
        }
    }
    bool may_override = is_late && follows_gold(program->options, GOLD_KEEPS_EARLY_LIBRARY);
    return may_override ? find_overridden_name(program, library, position) : 0;
}
