#include "debug/odr/class_layout.h"

#include "base/hash.h"

#include <inttypes.h>

/* These limits end the cycles that damaged input can have. */
enum {
    MAX_TYPE_CHAIN = 64,
    MAX_MEMBER_DEPTH = 8,
    MAX_MEMBERS = 1 << 14,
};

static uint32_t element_count(const struct unit *unit, const struct die *array)
{
    uint32_t count = 1;
    struct die bounds;
    for (bool more = first_child(unit, array, &bounds); more; more = next_child(unit, &bounds)) {
        if (has_attribute(&bounds, AT_UPPER_BOUND))
            count *= number_value(unit, &bounds, AT_UPPER_BOUND) + 1;
        else
            count *= number_value(unit, &bounds, AT_COUNT);
    }
    return count;
}

static enum member_kind kind_of_type(const struct unit *unit, const struct die *type)
{
    switch (type->abbreviation->tag) {
    case DW_TAG_base_type: {
        uint64_t encoding = number_value(unit, type, AT_ENCODING);
        return encoding == DW_ATE_float || encoding == DW_ATE_complex_float ? MEMBER_FLOAT : MEMBER_INTEGER;
    }
    case DW_TAG_enumeration_type:
        return has_attribute(type, AT_BYTE_SIZE) ? MEMBER_INTEGER : MEMBER_UNKNOWN;
    case DW_TAG_pointer_type:
    case DW_TAG_reference_type:
    case DW_TAG_rvalue_reference_type:
        return MEMBER_POINTER;
    default:
        return is_class_tag(type->abbreviation->tag) && !has_attribute(type, AT_SIGNATURE) ? MEMBER_OBJECT
                                                                                           : MEMBER_UNKNOWN;
    }
}

/* Moves `type` from a member's DIE to its underlying type, through typedefs, qualifiers and arrays. */
static struct class_member resolve_type(const struct unit *unit, struct die *type)
{
    struct class_member member = { .name = "", .count = 1 };
    for (unsigned i = 0; i < MAX_TYPE_CHAIN && follow_reference(unit, type, AT_TYPE, type); i++) {
        unsigned tag = type->abbreviation->tag;
        if (tag == DW_TAG_array_type) {
            member.count *= element_count(unit, type);
        } else if (tag != DW_TAG_typedef && tag != DW_TAG_const_type && tag != DW_TAG_volatile_type
                   && tag != DW_TAG_restrict_type) {
            member.kind = kind_of_type(unit, type);
            break;
        }
    }
    if (member.kind == MEMBER_INTEGER || member.kind == MEMBER_FLOAT)
        member.bit_size = 8 * number_value(unit, type, AT_BYTE_SIZE);
    return member;
}

struct class_member shape_of_type(const struct unit *unit, const struct die *die)
{
    struct die type = *die;
    return resolve_type(unit, &type);
}

static uint64_t byte_offset_of(const struct unit *unit, const struct die *die)
{
    struct value value = find_value(unit, die, AT_MEMBER_LOCATION);
    if (!is_block_form(value.form))
        return number_value(unit, die, AT_MEMBER_LOCATION);
    struct cursor expression = read_block(&value.cursor, value.form);
    return cursor_number(&expression, 1) == DW_OP_plus_uconst ? cursor_unsigned(&expression) : 0;
}

static uint64_t bit_offset_of(const struct unit *unit, const struct die *die)
{
    if (has_attribute(die, AT_DATA_BIT_OFFSET))
        return number_value(unit, die, AT_DATA_BIT_OFFSET);
    uint64_t start = 8 * byte_offset_of(unit, die);
    if (!has_attribute(die, AT_BIT_OFFSET))
        return start;
    /* The older attribute counts from the most significant bit of a word that holds the field. */
    uint64_t from_top = number_value(unit, die, AT_BIT_OFFSET);
    if (unit->file->big_endian)
        return start + from_top;
    return start + 8 * number_value(unit, die, AT_BYTE_SIZE) - from_top
           - number_value(unit, die, AT_BIT_SIZE);
}

static void add_members(const struct unit *unit, const struct die *class, struct class_layout *layout,
                        uint64_t start, unsigned depth);

static void add_member(const struct unit *unit, const struct die *die, struct class_layout *layout,
                       uint64_t start, unsigned depth)
{
    struct die type = *die;
    struct class_member member = resolve_type(unit, &type);
    bool is_base = die->abbreviation->tag == DW_TAG_inheritance;
    const char *name = string_value(unit, is_base ? &type : die, AT_NAME);
    if (name)
        member.name = starts_with(name, "_vptr") && has_flag(unit, die, AT_ARTIFICIAL) ? "_vptr" : name;
    if (is_base)
        member.kind = has_flag(unit, die, AT_VIRTUALITY) ? MEMBER_VIRTUAL_BASE : MEMBER_BASE;
    if (has_attribute(die, AT_BIT_SIZE))
        member.bit_size = number_value(unit, die, AT_BIT_SIZE);
    member.bit_offset = member.kind == MEMBER_VIRTUAL_BASE ? 0 : start + bit_offset_of(unit, die);
    member.depth = depth;
    PUSH(&layout->members, member);
    if (member.kind == MEMBER_OBJECT && !has_attribute(&type, AT_NAME) && depth < MAX_MEMBER_DEPTH)
        add_members(unit, &type, layout, member.bit_offset, depth + 1);
}

static void add_members(const struct unit *unit, const struct die *class, struct class_layout *layout,
                        uint64_t start, unsigned depth)
{
    struct die child;
    for (bool more = first_child(unit, class, &child); more && layout->members.count < MAX_MEMBERS;
         more = next_child(unit, &child)) {
        bool is_data = child.abbreviation->tag == DW_TAG_member && !has_attribute(&child, AT_DECLARATION);
        if (is_data || child.abbreviation->tag == DW_TAG_inheritance)
            add_member(unit, &child, layout, start, depth);
    }
}

void read_class_layout(const struct unit *unit, const struct die *die, struct class_layout *layout)
{
    layout->size = number_value(unit, die, AT_BYTE_SIZE);
    layout->members.count = 0;
    add_members(unit, die, layout, 0, 0);
}

static bool is_base(const struct class_member *member)
{
    return member->kind == MEMBER_BASE || member->kind == MEMBER_VIRTUAL_BASE;
}

uint64_t hash_class_layout(const struct class_layout *layout)
{
    uint64_t hash = layout->size;
    FOR_EACH(member, &layout->members) {
        if (!is_base(member))
            hash = mix_hashes(hash, hash_bytes(member->name, strlen(member->name)));
        hash = mix_hashes(hash, member->bit_offset << 8 | member->kind);
        hash = mix_hashes(hash, (uint64_t)member->bit_size << 32 | member->count);
    }
    return hash;
}

static bool members_agree(const struct class_member *left, const struct class_member *right)
{
    if (left->bit_offset != right->bit_offset || left->depth != right->depth)
        return false;
    if (is_base(left) || is_base(right))
        return left->kind == right->kind;
    if (!text_equals(left->name, right->name))
        return false;
    return left->kind == MEMBER_UNKNOWN || right->kind == MEMBER_UNKNOWN
           || (left->kind == right->kind && left->bit_size == right->bit_size && left->count == right->count);
}

static const char *name_member(const struct class_member *member)
{
    if (!*member->name)
        return is_base(member) ? "a base class" : "an unnamed member";
    return format_text("%s '%s'", is_base(member) ? "base class" : "member", member->name);
}

static const char *describe_shape(const struct class_member *member)
{
    const char *shape = member->kind == MEMBER_POINTER ? "pointer" : "object";
    if (member->kind == MEMBER_INTEGER || member->kind == MEMBER_FLOAT)
        shape =
            format_text("%u-bit %s", member->bit_size, member->kind == MEMBER_FLOAT ? "float" : "integer");
    return member->count == 1 ? shape : format_text("array of %u %ss", member->count, shape);
}

static const char *describe_member(const struct class_member *member)
{
    if (!member)
        return "no further member";
    const char *text = name_member(member);
    if (member->kind == MEMBER_VIRTUAL_BASE)
        return format_text("virtual %s", text);
    if (member->kind != MEMBER_UNKNOWN && !is_base(member))
        text = format_text("%s (%s)", text, describe_shape(member));
    text = format_text("%s at offset %" PRIu64, text, member->bit_offset / 8);
    return member->bit_offset % 8 ? format_text("%s, bit %u", text, (unsigned)member->bit_offset % 8) : text;
}

static const struct class_member *member_at(const struct class_layout *layout, size_t place)
{
    return place < layout->members.count ? &layout->members.items[place] : NULL;
}

static size_t next_member(const struct class_layout *layout, size_t place, bool skip_inner)
{
    unsigned depth = layout->members.items[place++].depth;
    while (skip_inner && place < layout->members.count && layout->members.items[place].depth > depth)
        place++;
    return place;
}

bool find_layout_difference(const struct class_layout *left, const struct class_layout *right,
                            struct layout_difference *difference)
{
    const struct class_layout *layouts[] = { left, right };
    const struct class_member *members[2];
    size_t places[] = { 0, 0 };
    for (;;) {
        members[0] = member_at(left, places[0]);
        members[1] = member_at(right, places[1]);
        if (!members[0] || !members[1] || !members_agree(members[0], members[1]))
            break;
        bool is_opaque = members[0]->kind == MEMBER_UNKNOWN || members[1]->kind == MEMBER_UNKNOWN;
        for (size_t side = 0; side < 2; side++)
            places[side] = next_member(layouts[side], places[side], is_opaque);
    }
    const struct class_member *first = members[0] ? members[0] : members[1];
    if (!first && left->size == right->size)
        return false;
    difference->summary = first ? format_text("the first difference is at %s", name_member(first))
                                : "its members are in the same places, but its size differs";
    for (size_t side = 0; side < 2; side++)
        difference->details[side] =
            format_text("size %" PRIu64 "%s%s", layouts[side]->size, first ? ", " : "",
                        first ? describe_member(members[side]) : "");
    return true;
}
