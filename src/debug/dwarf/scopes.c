#include "debug/dwarf/scopes.h"

#include "debug/dwarf/signatures.h"

const char anonymous_namespace[] = "(anonymous namespace)";

bool is_cplusplus(const struct unit *unit)
{
    switch (number_value(unit, &unit->root, AT_LANGUAGE)) {
    case DW_LANG_C_plus_plus:
    case DW_LANG_C_plus_plus_03:
    case DW_LANG_C_plus_plus_11:
    case DW_LANG_C_plus_plus_14:
    case DW_LANG_C_plus_plus_17:
    case DW_LANG_C_plus_plus_20:
    case DW_LANG_ObjC_plus_plus:
        return true;
    default:
        return false;
    }
}

bool has_nested_procedures(const struct unit *unit)
{
    switch (number_value(unit, &unit->root, AT_LANGUAGE)) {
    case DW_LANG_Ada83:
    case DW_LANG_Ada95:
    case DW_LANG_Ada2005:
    case DW_LANG_Ada2012:
    case DW_LANG_Fortran77:
    case DW_LANG_Fortran90:
    case DW_LANG_Fortran95:
    case DW_LANG_Fortran03:
    case DW_LANG_Fortran08:
    case DW_LANG_Fortran18:
        return true;
    default:
        return false;
    }
}

static bool move_to_completed(const struct unit *unit, struct die *die)
{
    enum attribute link = inheritance_link(die);
    return has_attribute(die, link) && follow_reference(unit, die, link, die);
}

bool find_inherited(const struct unit *unit, struct die *die, uint64_t attributes)
{
    for (unsigned i = 0; !(die->abbreviation->attributes & attributes); i++) {
        if (i == MAX_INHERITANCE || !move_to_completed(unit, die))
            return false;
    }
    return true;
}

const char *inherited_string(const struct unit *unit, const struct die *die, enum attribute attribute)
{
    if (LIKELY(has_attribute(die, attribute)))
        return string_value(unit, die, attribute);
    struct die holder = *die;
    return find_inherited(unit, &holder, ATTRIBUTE_BIT(attribute)) ? string_value(unit, &holder, attribute)
                                                                   : NULL;
}

uint64_t inherited_number(const struct unit *unit, const struct die *die, enum attribute attribute)
{
    struct die holder = *die;
    return find_inherited(unit, &holder, ATTRIBUTE_BIT(attribute)) ? number_value(unit, &holder, attribute)
                                                                   : 0;
}

void start_walk(struct walk *walk, const struct unit *unit)
{
    walk->unit = unit;
    walk->next = unit->root.abbreviation->has_children ? unit->root.end : unit->end;
    walk->current = TOP_SCOPE;
    walk->scopes.count = walk->starts.count = walk->definitions.count = 0;
    PUSH(&walk->starts, unit->root.start);
    PUSH(&walk->scopes, (struct scope){ .die = unit->root, .end = unit->end, .is_hashed = true });
}

uint32_t scope_around(const struct walk *walk, const uint8_t *place)
{
    const struct scope *scopes = walk->scopes.items;
    uint32_t found = TOP_SCOPE;
    for (uint32_t count = walk->scopes.count; count > 1; count -= count / 2)
        found += walk->starts.items[found + count / 2] < place ? count / 2 : 0;
    while (found != TOP_SCOPE && scopes[found].end <= place)
        found = scopes[found].parent;
    return found;
}

struct lineage trace_lineage(const struct unit *unit, const struct die *die)
{
    struct lineage lineage = { 0 };
    bool seeks_name = true;
    bool seeks_linkage = true;
    struct die holder = *die;
    for (unsigned step = 0;; step++) {
        lineage.first = holder.start;
        if (seeks_name && has_attribute(&holder, AT_NAME)) {
            lineage.name = name_value(unit, &holder);
            seeks_name = false;
        }
        if (seeks_linkage && has_attribute(&holder, AT_EXTERNAL)) {
            lineage.is_external = number_value(unit, &holder, AT_EXTERNAL);
            seeks_linkage = false;
        }
        enum attribute link = inheritance_link(&holder);
        const uint8_t *place = has_attribute(&holder, link) ? referenced_place(unit, &holder, link) : NULL;
        if (!place || step == MAX_INHERITANCE || !read_die(unit, place, &holder))
            return lineage;
    }
}

uint32_t declared_scope(const struct walk *walk, const struct die *die)
{
    return scope_around(walk, trace_lineage(walk->unit, die).first);
}

static void add_scope(struct walk *walk, const struct die *die, uint32_t owner, const uint8_t *end)
{
    const uint64_t naming = ATTRIBUTE_BIT(AT_NAME) | ATTRIBUTE_BIT(AT_SPECIFICATION);
    const struct scope *outer = &walk->scopes.items[owner];
    struct scope scope = {
        .die = *die,
        .end = end,
        .parent = walk->current,
        .owner = owner,
        .depth = outer->depth + 1,
        .is_private = outer->is_private || die->abbreviation->tag == DW_TAG_subprogram
                      || !(die->abbreviation->attributes & naming),
    };
    PUSH(&walk->scopes, scope);
    PUSH(&walk->starts, die->start);
}

/* Returns the position at which the walk continues. */
static const uint8_t *enter_scope(struct walk *walk, const struct declaration *declaration)
{
    const struct die *die = &declaration->die;
    if (!die->abbreviation->has_children || walk->scopes.items[declaration->scope].depth >= MAX_SCOPE_DEPTH)
        return next_sibling(walk->unit, die);
    add_scope(walk, die, declaration->scope, walk->unit->end);
    walk->current = walk->scopes.count - 1;
    return die->end;
}

static const uint8_t *pass_function_or_variable(struct walk *walk, const struct die *die)
{
    const uint64_t defining = ATTRIBUTE_BIT(AT_LOW_PC) | ATTRIBUTE_BIT(AT_RANGES) | ATTRIBUTE_BIT(AT_INLINE)
                              | ATTRIBUTE_BIT(AT_LOCATION) | ATTRIBUTE_BIT(AT_CONST_VALUE);
    const uint8_t *end = next_sibling(walk->unit, die);
    bool is_declaration = has_attribute(die, AT_DECLARATION);
    /* A DIE without code or a location may still be a definition, which was optimized away. But gcc also
     * fails to mark as declarations some constructors that it only calls. We tell those by their lack of a
     * line. In a unit without code, which gcc writes for link-time optimization, a real definition also lacks
     * one if it is on the line of its declaration. */
    bool is_bare = die->abbreviation->tag == DW_TAG_subprogram && !has_attribute(die, AT_DECL_LINE)
                   && (has_code(walk->unit) || !has_attribute(die, AT_SPECIFICATION));
    if ((die->abbreviation->attributes & defining) || (!is_declaration && !is_bare))
        PUSH(&walk->definitions, *die);
    if (!is_declaration && die->abbreviation->has_children)
        add_scope(walk, die, TOP_SCOPE, end);
    return end;
}

bool next_declaration(struct walk *walk, struct declaration *declaration)
{
    const struct unit *unit = walk->unit;
    struct die *die = &declaration->die;
    const uint8_t *next = walk->next;
    while (next < unit->end) {
        /* The walk skips most children, so the processor cannot predict which memory comes next. */
        prefetch_range(next + LOOK_AHEAD, 2 * CACHE_LINE);
        if (!read_die(unit, next, die)) {
            if (walk->current == TOP_SCOPE)
                break;
            next = walk->scopes.items[walk->current].end = die->end;
            walk->current = walk->scopes.items[walk->current].parent;
            continue;
        }
        switch (die->abbreviation->tag) {
        case DW_TAG_subprogram:
        case DW_TAG_variable:
        case DW_TAG_constant:
            next = pass_function_or_variable(walk, die);
            break;
        case DW_TAG_namespace:
        case DW_TAG_module:
        case DW_TAG_structure_type:
        case DW_TAG_class_type:
        case DW_TAG_union_type:
        case DW_TAG_interface_type:
        case DW_TAG_enumeration_type:
            declaration->scope =
                has_attribute(die, AT_SPECIFICATION) ? declared_scope(walk, die) : walk->current;
            walk->next = enter_scope(walk, declaration);
            return true;
        case DW_TAG_typedef:
        case DW_TAG_base_type:
        case DW_TAG_unspecified_type:
        case DW_TAG_enumerator:
            declaration->scope = walk->current;
            walk->next = next_sibling(unit, die);
            return true;
        default:
            next = next_sibling(unit, die);
        }
    }
    walk->next = unit->end;
    return false;
}

static const char *read_name(const struct unit *unit, const struct die *die)
{
    const char *name = inherited_string(unit, die, AT_NAME);
    /* Around a nested type, clang 21 writes only the signature of the class that holds it. */
    if (!name && has_attribute(die, AT_SIGNATURE) && die->abbreviation->has_children)
        return name_behind_signature(unit, die);
    return !name && die->abbreviation->tag == DW_TAG_namespace ? anonymous_namespace : name;
}

static bool qualifies_names(const struct unit *unit, const struct die *die)
{
    unsigned tag = die->abbreviation->tag;
    return tag != DW_TAG_subprogram && (tag != DW_TAG_enumeration_type || has_flag(unit, die, AT_ENUM_CLASS));
}

const char *declaration_name(struct walk *walk, const struct declaration *declaration)
{
    const struct die *die = &declaration->die;
    const char *name =
        die->abbreviation->name_place ? name_value(walk->unit, die) : read_name(walk->unit, die);
    struct scope *entered = &walk->scopes.items[walk->current];
    if (entered->die.start == declaration->die.start) {
        entered->name = qualifies_names(walk->unit, &entered->die) ? name : NULL;
        entered->is_named = true;
    }
    return name;
}

const char *scope_name(struct walk *walk, uint32_t scope)
{
    struct scope *named = &walk->scopes.items[scope];
    if (!named->is_named && qualifies_names(walk->unit, &named->die))
        named->name = read_name(walk->unit, &named->die);
    named->is_named = true;
    return named->name;
}

void hash_scope(struct walk *walk, uint32_t scope)
{
    struct scope *hashed = &walk->scopes.items[scope];
    hashed->hash = qualified_hash(walk, hashed->owner, scope_name(walk, scope));
    hashed->is_hashed = true;
}

uint64_t qualified_hash(struct walk *walk, uint32_t scope, const char *name)
{
    uint64_t outer = scope_hash(walk, scope);
    return name ? mix_hashes(outer, hash_of_string(name, merged_string_id(walk->unit->file, name))) : outer;
}

const char *qualified_name(struct walk *walk, uint32_t scope, const char *name)
{
    const char *outer_names[MAX_SCOPE_DEPTH];
    size_t count = 0;
    size_t size = strlen(name) + 1;
    for (; scope != TOP_SCOPE; scope = walk->scopes.items[scope].owner) {
        outer_names[count] = scope_name(walk, scope);
        if (outer_names[count])
            size += strlen(outer_names[count++]) + strlen("::");
    }
    if (count == 0)
        return name;
    char *text = allocate(size);
    char *end = text;
    while (count)
        end = stpcpy(stpcpy(end, outer_names[--count]), "::");
    stpcpy(end, name);
    return text;
}
