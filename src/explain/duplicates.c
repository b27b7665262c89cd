#include "explain/duplicates.h"

#include "base/diagnostics.h"
#include "base/hash.h"
#include "debug/source_lines.h"
#include "explain/limits.h"
#include "explain/places.h"
#include "symbols/describe.h"

#include <inttypes.h>

struct definer {
    uint32_t rank;
    uint32_t index;
};

struct disputed_symbol {
    uint32_t id;
    VECTOR(struct definer) definers;
};

static const char *describe_definer(const struct program *program, struct definer definer, const char *line)
{
    const struct object *object = program->objects.items[definer.rank].source;
    uint32_t section = elf_symbol_section(&object->file, &object->table, definer.index);
    const char *place = object_name(object);
    if (section)
        place = format_text("%s:(%s+0x%" PRIx64 ")", place, elf_section_name(&object->file, section),
                            object->table.symbols[definer.index].value);
    return line ? format_text("%s: defined in %s", line, place) : format_text("defined in %s", place);
}

/* Two objects may share thousands of names, so each object's hash is remembered. */
static uint64_t hash_of_object(const struct program *program, uint64_t *hashes, uint32_t rank)
{
    const struct elf_file *file = &program->objects.items[rank].source->file;
    if (!hashes[rank])
        hashes[rank] = hash_bytes(file->bytes, file->size);
    return hashes[rank];
}

static const char *guess_cause(const struct program *program, uint64_t *hashes,
                               const struct definer *definers, const char *const *lines)
{
    const struct object *first = program->objects.items[definers[0].rank].source;
    const struct object *second = program->objects.items[definers[1].rank].source;
    if (first != second && first->file.size == second->file.size
        && hash_of_object(program, hashes, definers[0].rank)
               == hash_of_object(program, hashes, definers[1].rank))
        return "\n  hint: the same object is linked twice";
    if (!lines[0] || !lines[1] || !text_equals(lines[0], lines[1]))
        return "";
    if (symbol_type(&first->table.symbols[definers[0].index]) == STT_FUNC)
        return "\n  hint: one line is compiled twice; in a header, make the function inline or static";
    return "\n  hint: one line is compiled twice; in a header, declare the variable extern";
}

static const char *describe_dispute(const struct program *program, uint64_t *hashes,
                                    const struct disputed_symbol *symbol)
{
    const char *text = format_text("duplicate symbol: %s", readable_name(program, symbol->id));
    const char *notes = "";
    const char *lines[PLACES_SHOWN] = { 0 };
    size_t count = symbol->definers.count;
    for (size_t i = 0; i < MIN(count, PLACES_SHOWN); i++) {
        struct definer definer = symbol->definers.items[i];
        const struct linked_object *object = &program->objects.items[definer.rank];
        lines[i] = source_of_definition(program, definer.rank, definer.index);
        text = format_text("%s\n  %s", text, describe_definer(program, definer, lines[i]));
        if (object->pulled_for && object->pulled_for != symbol->id)
            notes = format_text("%s\n  note: %s is linked because %s needs '%s'", notes,
                                object_name(object->source), name_of_puller(program, object),
                                readable_name(program, object->pulled_for));
    }
    if (count > PLACES_SHOWN)
        text = format_text("%s\n  and in %zu more", text, count - PLACES_SHOWN);
    return format_text("%s%s%s", text, notes, guess_cause(program, hashes, symbol->definers.items, lines));
}

/* A script may have redefined the symbol since, so we look behind the script's definitions. */
static struct definer first_definer(const struct program *program, uint32_t id)
{
    const struct symbol *symbol = &program->symbols[id];
    while (symbol->strength == STRENGTH_LINKER)
        symbol = &program->anchors.items[symbol->index].overridden;
    return (struct definer){ symbol->file, symbol->index };
}

void report_duplicate_symbols(const struct program *program)
{
    if (program->duplicates.count == 0 || errors_reported())
        return; /* After an error, some object may be only half loaded. */
    struct string_map by_id = { 0 };
    VECTOR(struct disputed_symbol *) disputed = { 0 };
    FOR_EACH(duplicate, &program->duplicates) {
        void **slot = string_map_slot(&by_id, &duplicate->symbol, sizeof duplicate->symbol);
        struct disputed_symbol *symbol = *slot;
        if (!symbol) {
            *slot = symbol = NEW(struct disputed_symbol);
            symbol->id = duplicate->symbol;
            PUSH(&symbol->definers, first_definer(program, symbol->id));
            PUSH(&disputed, symbol);
        }
        PUSH(&symbol->definers, (struct definer){ duplicate->object, duplicate->index });
    }
    enum severity severity = program->options->output_despite_errors ? SEVERITY_WARNING : SEVERITY_ERROR;
    uint64_t *hashes = NEW_ARRAY(uint64_t, program->objects.count);
    for (size_t i = 0; i < disputed.count; i++) {
        if (severity == SEVERITY_ERROR && is_past_error_limit(program->options, i))
            report(severity, "duplicate symbol: %s", symbol_name(program, disputed.items[i]->id));
        else
            report(severity, "%s", describe_dispute(program, hashes, disputed.items[i]));
    }
}
