#include "relink/incremental/record/marker_pairs.h"

#include "layout/addresses.h"
#include "symbols/describe.h"

#include <ctype.h>

static const char *const opposites[][2] = {
    { "start", "end" },
    { "start", "stop" },
    { "begin", "end" },
    { "first", "last" },
};

struct marker {
    const struct layout *layout;
    struct state *state;
    const struct symbol *symbol;
    const char *name;
};

/* The name with `length` letters at `at` replaced by `word`, which is written in the same case. */
static const char *replace_word(const char *name, const char *at, size_t length, const char *word)
{
    char *cased = copy_of(word, strlen(word) + 1);
    for (size_t i = 0; cased[i]; i++) {
        if (isupper((unsigned char)at[i > 0]))
            cased[i] = (char)toupper((unsigned char)cased[i]);
    }
    return format_text("%.*s%s%s", (int)(at - name), name, cased, at + length);
}

static bool is_partner(const struct marker *marker, const char *name)
{
    const struct layout *layout = marker->layout;
    const struct output_section *output = output_of_symbol(layout, marker->symbol);
    const struct symbol *other = &layout->program->symbols[find_symbol(layout->program, name)];
    if (is_defined_here(other))
        return other->type == STT_OBJECT && other->file != marker->symbol->file && other->section
               && symbol_survives(layout, other) && output_of_symbol(layout, other) == output;
    handle place = marker->state ? find_name_record(marker->state, name, strlen(name)) : 0;
    const struct name_record *record = place ? name_at(marker->state, place) : NULL;
    return record && ELF64_ST_TYPE(record->info) == STT_OBJECT && record->output == output->index;
}

static bool has_partner_by_word(const struct marker *marker, const char *word, const char *opposite)
{
    for (const char *at = strcasestr(marker->name, word); at; at = strcasestr(at + 1, word)) {
        if (is_partner(marker, replace_word(marker->name, at, strlen(word), opposite)))
            return true;
    }
    return false;
}

static bool has_partner(const struct marker *marker)
{
    for (size_t i = 0; i < ARRAY_LENGTH(opposites); i++) {
        if (has_partner_by_word(marker, opposites[i][0], opposites[i][1])
            || has_partner_by_word(marker, opposites[i][1], opposites[i][0]))
            return true;
    }
    return false;
}

/* A mangled name counts its letters, so it has no such partner. Those are most of the names in C++. */
id_vector find_paired_markers(const struct layout *layout, const struct linked_object *object,
                              struct state *state)
{
    const struct object *source = object->source;
    id_vector sections = { 0 };
    FOR_EACH(index, &object->owned_globals) {
        if (symbol_type(&source->table.symbols[*index]) != STT_OBJECT)
            continue;
        const struct symbol *symbol = &layout->program->symbols[source->symbol_ids[*index]];
        const char *name = object_symbol_name(source, *index);
        if (!symbol->section || starts_with(name, "_Z") || !symbol_survives(layout, symbol))
            continue;
        const struct input_section *section = &layout->program->sections[symbol->section];
        if (section->contents && is_allocated(section)
            && has_partner(&(struct marker){ layout, state, symbol, name }))
            PUSH(&sections, symbol->section);
    }
    return sections;
}
