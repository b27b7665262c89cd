#include "debug/odr/class_identity.h"

#include "debug/odr/class_layout.h"

enum {
    /* A class is not checked if following its template arguments takes more steps than this. */
    MAX_STEPS = 1000
};

struct inspection {
    const struct walk *walk;
    unsigned steps;
};

static bool is_public_class(struct inspection *inspection, const struct die *class, uint32_t scope);
static bool has_public_type(struct inspection *inspection, const struct die *die);

/* Checks the parameters of a template, a parameter pack or a function type. */
static bool has_public_parameters(struct inspection *inspection, const struct die *die, unsigned *count)
{
    const struct unit *unit = inspection->walk->unit;
    if (++inspection->steps > MAX_STEPS)
        return false;
    struct die child;
    for (bool more = first_child(unit, die, &child); more; more = next_child(unit, &child)) {
        unsigned tag = child.abbreviation->tag;
        bool is_pack = tag == DW_TAG_GNU_template_parameter_pack;
        bool is_value = tag == DW_TAG_template_value_parameter;
        if (!is_pack && !is_value && tag != DW_TAG_template_type_parameter && tag != DW_TAG_formal_parameter)
            continue;
        ++*count;
        /* A value that is not a number is an address, perhaps of something static. */
        if (is_value && !has_attribute(&child, AT_CONST_VALUE))
            return false;
        if (is_pack ? !has_public_parameters(inspection, &child, count)
                    : !has_public_type(inspection, &child))
            return false;
    }
    return true;
}

static bool has_public_type(struct inspection *inspection, const struct die *die)
{
    const struct unit *unit = inspection->walk->unit;
    for (struct die type = *die; has_attribute(&type, AT_TYPE);) {
        if (++inspection->steps > MAX_STEPS || !follow_reference(unit, &type, AT_TYPE, &type))
            return false;
        if (is_class_tag(type.abbreviation->tag) || type.abbreviation->tag == DW_TAG_enumeration_type)
            return is_public_class(inspection, &type, scope_around(inspection->walk, type.start));
        unsigned count = 0;
        if (type.abbreviation->tag == DW_TAG_subroutine_type
            && !has_public_parameters(inspection, &type, &count))
            return false;
    }
    return true;
}

static bool is_public_class(struct inspection *inspection, const struct die *class, uint32_t scope)
{
    const struct scope *outer = &inspection->walk->scopes.items[scope];
    const char *name = inherited_string(inspection->walk->unit, class, AT_NAME);
    unsigned count = 0;
    if (outer->is_private || !name || !has_public_parameters(inspection, class, &count))
        return false;
    /* Instances cannot be told apart with -gsimple-template-names, which leaves the arguments out of the
     * name. Nor can we check the arguments of an instance that is only declared. */
    bool is_instance = strchr(name, '<');
    if (count ? !is_instance : is_instance && has_attribute(class, AT_DECLARATION))
        return false;
    return !is_class_tag(outer->die.abbreviation->tag)
           || is_public_class(inspection, &outer->die, outer->owner);
}

/* gcc has no DIEs for some template arguments, but their spelling in the name shows whether they are
 * local. */
static bool mentions_private_thing(const char *name)
{
    static const char *const signs[] = { "(anonymous", "{anonymous", "<lambda", "(lambda", "<unnamed",
                                         "(unnamed",   ")::",        "const::", "(& " };
    for (size_t i = 0; i < ARRAY_LENGTH(signs); i++) {
        if (strstr(name, signs[i]))
            return true;
    }
    return false;
}

/* An ABI tag shows only in the symbols of member functions, after the class's name. */
static bool shows_abi_tag(const struct unit *unit, const struct die *class, const struct die *function)
{
    const char *name = inherited_string(unit, class, AT_NAME);
    const char *symbol = string_value(unit, function, AT_LINKAGE_NAME);
    return name && symbol && strstr(symbol, format_text("%zu%sB", strlen(name), name));
}

bool identify_class(const struct walk *walk, const struct declaration *class, const char *name,
                    uint64_t *identity)
{
    const struct unit *unit = walk->unit;
    struct inspection inspection = { .walk = walk };
    if (mentions_private_thing(name) || !is_public_class(&inspection, &class->die, class->scope))
        return false;
    bool has_abi_tag = false;
    *identity = 0;
    struct die child;
    for (bool more = first_child(unit, &class->die, &child); more; more = next_child(unit, &child)) {
        /* gcc spells Constant<1> and Constant<1L> alike. */
        if (child.abbreviation->tag == DW_TAG_template_value_parameter)
            *identity = mix_hashes(*identity, shape_of_type(unit, &child).bit_size);
        else if (child.abbreviation->tag == DW_TAG_subprogram && !has_abi_tag)
            has_abi_tag = shows_abi_tag(unit, &class->die, &child);
    }
    *identity += has_abi_tag;
    return true;
}
