#include "script/parse_memory.h"

#include "base/arena.h"
#include "base/text.h"
#include "script/parse_expression.h"
#include "script/parse_include.h"

#include <ctype.h>

const struct memory_region *find_memory_region(const struct script *script, const char *name)
{
    return string_map_find(&script->regions_by_name, name, strlen(name));
}

static unsigned attribute_of_letter(char letter)
{
    switch (tolower((unsigned char)letter)) {
    case 'r':
        return REGION_READ_ONLY;
    case 'w':
        return REGION_WRITABLE;
    case 'x':
        return REGION_EXECUTABLE;
    case 'a':
        return REGION_ALLOCATED;
    case 'i':
    case 'l':
        return REGION_INITIALIZED;
    default:
        return 0;
    }
}

static void parse_attributes(struct lexer *lexer, struct memory_region *region)
{
    bool negated = false;
    while (list_continues(lexer, ")")) {
        unsigned attribute = attribute_of_letter(*lexer->next);
        if (attribute) {
            *(negated ? &region->negated_attributes : &region->attributes) |= attribute;
            skip_bytes(lexer, 1);
        } else if (accept_text(lexer, "!")) {
            negated = !negated;
        } else {
            fail_expecting(lexer, "one of the attributes r, w, x, a, i, l and !");
        }
    }
}

static const struct expression *parse_bound(struct lexer *lexer, const char *keyword, const char *shorter,
                                            const char *shortest)
{
    if (!accept_keyword(lexer, keyword) && !accept_keyword(lexer, shorter)
        && !accept_keyword(lexer, shortest))
        fail_expecting(lexer, keyword);
    expect_text(lexer, "=");
    const struct expression *bound = parse_expression(lexer);
    accept_text(lexer, ",");
    return bound;
}

static void add_region(struct script *script, struct memory_region region)
{
    void **slot = string_map_slot(&script->regions_by_name, region.name, strlen(region.name));
    if (*slot) {
        report_in_script(SEVERITY_WARNING, region.location,
                         "memory region '%.200s' is declared again, and this declaration counts",
                         region.name);
        *(struct memory_region *)*slot = region;
    } else {
        *slot = copy_of(&region, sizeof region);
        PUSH(&script->regions, *slot);
    }
}

static void parse_region(struct parser *parser, void *script)
{
    struct lexer *lexer = &parser->lexer;
    if (accept_text(lexer, ",") || accept_include(parser, parse_region, script))
        return;
    struct memory_region region = { .location = here(lexer) };
    region.name = expect_name(lexer, NAME_SECTION, "a region name or '}'");
    if (accept_text(lexer, "("))
        parse_attributes(lexer, &region);
    expect_text(lexer, ":");
    region.origin = parse_bound(lexer, "ORIGIN", "org", "o");
    region.length = parse_bound(lexer, "LENGTH", "len", "l");
    if (!lexer->failed)
        add_region(script, region);
}

void parse_memory(struct parser *parser)
{
    while (list_continues(&parser->lexer, "}"))
        parse_region(parser, parser->script);
}

void parse_region_alias(struct parser *parser)
{
    struct lexer *lexer = &parser->lexer;
    struct string_map *regions = &parser->script->regions_by_name;
    struct script_location alias_location = here(lexer);
    const char *alias = expect_name(lexer, NAME_SECTION, "a name for the alias");
    expect_text(lexer, ",");
    struct script_location region_location = here(lexer);
    const char *name = expect_name(lexer, NAME_SECTION, "a region name");
    expect_text(lexer, ")");

    void *region = string_map_find(regions, name, strlen(name));
    if (!region)
        fail_at(lexer, region_location, "no memory region '%.200s' has been declared", name);
    else if (find_memory_region(parser->script, alias))
        fail_at(lexer, alias_location, "'%.200s' already names a memory region", alias);
    else
        *string_map_slot(regions, alias, strlen(alias)) = region;
}
