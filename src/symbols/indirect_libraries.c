/* A program has to know every library that will be loaded with it:
 *
 *     ld main.o libupper.so        libupper.so needs liblower.so, which calls main.o's callback
 *
 * Only liblower.so shows that callback has to be exported. So we follow the DT_NEEDED entries breadth first,
 * as the loader will. A name that is among the inputs costs nothing, which is the usual case; any other is
 * searched for. As in GNU ld, this comes too late to pull in archive members, and an indirect library cannot
 * serve an object's strong reference. */
#include "symbols/indirect_libraries.h"

#include "read/dependency_search.h"
#include "read/read.h"

struct dependency_walk {
    struct program *program;
    struct dependency_search search;
    /* Libraries by soname, by file name, and by the DT_NEEDED name that led to them. */
    struct string_map by_name;
    struct string_map by_file;       /* Libraries by device and inode. */
    struct string_map missing;       /* The DT_NEEDED names that were not found. */
    VECTOR(struct library *) loaded; /* The linked libraries, and then the indirect ones. */
};

static void add_name(struct dependency_walk *walk, const char *name, struct library *library)
{
    void **known = string_map_slot(&walk->by_name, name, strlen(name));
    *known = *known ? *known : library;
}

static void add_known_library(struct dependency_walk *walk, struct library *library)
{
    const struct file_key *key = &library->source->identity.key;
    *string_map_slot(&walk->by_file, key, sizeof *key) = library;
    add_name(walk, library->soname, library);
}

/* A shared library exports all that it can anyway, so its link opens indirect libraries only to report
 * undefined symbols. */
static bool opens_dependencies(const struct options *options)
{
    return is_executable(options) || reports_library_needs(options);
}

/* Returns NULL if the library cannot be found. */
static struct library *open_dependency(struct dependency_walk *walk, const struct library *user,
                                       const char *name)
{
    if (string_map_find(&walk->missing, name, strlen(name)))
        return NULL;
    struct library *library = find_dependency(&walk->search, user, name);
    if (!library) {
        *string_map_slot(&walk->missing, name, strlen(name)) = walk;
        PUSH(&walk->program->missing_libraries, (struct missing_library){ name, user });
        return NULL;
    }
    const struct file_key *key = &library->source->identity.key;
    struct library *known = string_map_find(&walk->by_file, key, sizeof *key);
    if (!known) {
        library->is_unnamed = true;
        add_known_library(walk, library);
        PUSH(&WRITABLE(walk->program->inputs)->libraries, library);
    }
    add_name(walk, name, known ? known : library);
    return known ? known : library;
}

static void follow_dependencies(struct dependency_walk *walk, const struct library *user)
{
    FOR_EACH(name, &user->dependencies) {
        struct library *library = string_map_find(&walk->by_name, *name, strlen(*name));
        if (!library && opens_dependencies(walk->program->options))
            library = open_dependency(walk, user, *name);
        if (library && !is_loaded(library)) {
            library->is_indirect = true;
            PUSH(&walk->loaded, library);
        }
    }
}

static void note_mentions(struct program *program, const struct library *library)
{
    for (uint32_t i = library->table.first_global; i < library->table.count; i++) {
        enum library_role role = library->roles[i];
        uint32_t id =
            role == ROLE_OLD_VERSION ? find_versioned_name(program, library, i) : library->symbol_ids[i];
        if (id)
            WRITABLE_AT(program->symbols, id).flags |=
                SYMBOL_IN_LIBRARY | (role == ROLE_REFERENCE ? SYMBOL_REQUIRED_BY_LIBRARY : 0);
    }
}

/* Whether an indirect library may define the symbol. It may only for a weak reference: a strong one stays
 * undefined, because the output has no DT_NEEDED entry for the library. */
static bool may_borrow(const struct program *program, const struct library *library, uint32_t index)
{
    const struct symbol *symbol = &program->symbols[library->symbol_ids[index]];
    return role_defines_name(library->roles[index]) && is_undefined_weak(symbol)
           && symbol->visibility == STV_DEFAULT && !(symbol->flags & SYMBOL_ASSIGNED);
}

static bool serves_weak_reference(const struct program *program, const struct library *library)
{
    for (uint32_t i = library->table.first_global; i < library->table.count; i++) {
        if ((program->symbols[library->symbol_ids[i]].flags & SYMBOL_IN_OBJECT)
            && may_borrow(program, library, i))
            return true;
    }
    return false;
}

/* Adds the library to `program->libraries` without marking it as linked, so it gets no DT_NEEDED entry. Its
 * versions are left out, because the loader insists on such an entry for each library whose versions are
 * asked for. It also gets the names that no object mentions, because a copy relocation must move all aliases
 * of a variable. */
static void borrow_definitions(struct program *program, const struct library *library)
{
    struct library *lender = copy_of(library, sizeof *library);
    lender->version_indexes = NULL;
    lender->position = program->inputs->sequence.count;
    for (uint32_t i = library->table.first_global; i < library->table.count; i++) {
        if (!may_borrow(program, library, i))
            continue;
        struct symbol *symbol = &WRITABLE(program->symbols)[library->symbol_ids[i]];
        symbol->strength = STRENGTH_SHARED;
        symbol->file = program->libraries.count;
        symbol->index = i;
    }
    PUSH(&program->libraries, lender);
}

/* Position-independent outputs leave a weak reference to the loader. Code for a fixed address needs a PLT
 * entry or a copy relocation, and would otherwise see null. With LTO, this is left to the second link. */
static bool binds_weak_references(const struct program *program)
{
    const struct options *options = program->options;
    if (is_position_independent(options) || options->dynamic_undefined_weak == CHOICE_NO)
        return false;
    FOR_EACH(object, &program->objects) {
        if (object->source->claimed)
            return false;
    }
    return true;
}

void load_indirect_libraries(struct resolver *resolver)
{
    struct program *program = resolver->program;
    struct inputs *inputs = WRITABLE(program->inputs);
    struct search_path path = { .options = inputs->options,
                                .script = &inputs->script,
                                .target = inputs->target };
    struct dependency_walk walk = { .program = program, .search = { .path = &path } };
    FOR_EACH(library, &inputs->libraries)
        add_known_library(&walk, *library);
    /* A DT_NEEDED entry may hold the file name, if the library had no soname when its user was linked. */
    FOR_EACH(library, &inputs->libraries)
        add_name(&walk, file_name_of((*library)->path), *library);
    FOR_EACH(library, &program->libraries)
        PUSH(&walk.loaded, *library);
    size_t named_count = inputs->libraries.count;
    for (size_t i = 0; i < walk.loaded.count; i++)
        follow_dependencies(&walk, walk.loaded.items[i]);

    read_late_libraries(inputs, named_count);
    reserve_symbols(resolver, 0);
    bool binds_weak = binds_weak_references(program);
    for (size_t i = program->libraries.count; i < walk.loaded.count && !errors_reported(); i++) {
        note_mentions(program, walk.loaded.items[i]);
        if (binds_weak && serves_weak_reference(program, walk.loaded.items[i]))
            borrow_definitions(program, walk.loaded.items[i]);
    }
}
