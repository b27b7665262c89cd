/* Each symbol gets a heading, and under it a line for each use. Those lines have the form "PLACE: error:
 * undefined reference to 'NAME'", as in GNU linkers, because editors and build tools look for it. */
#include "explain/undefined.h"

#include "base/diagnostics.h"
#include "base/error_script.h"
#include "base/scheduler.h"
#include "debug/source_lines.h"
#include "explain/hints.h"
#include "explain/limits.h"
#include "explain/places.h"
#include "symbols/describe.h"

#include <stdlib.h>

enum {
    /* Several uses on one source line are shown once. This limits the search for uses on other lines. */
    USES_EXAMINED = 32,
};

struct missing_symbol {
    uint32_t id;
    bool is_error;
    bool is_shown;
    reference_vector uses;
    id_vector libraries; /* Indexes of the input libraries that refer to the symbol. */
    const char *text;
};

struct missing_symbols {
    const struct program *program;
    struct place_finder places;
    VECTOR(struct missing_symbol) list;
    uint32_t *numbers; /* By symbol id: its index in `list` plus one, or zero. */
};

struct use_description {
    const char *place;
    const char *context;
};

static struct use_description describe_use(const struct place_finder *places, struct reference use)
{
    const struct program *program = places->program;
    const struct input_section *section = &program->sections[use.section];
    const struct linked_object *object = object_of(program, section);
    const char *file = object_name(object->source);
    const char *name = name_of_place(places, object->rank, section->index, use.offset);
    bool is_code = section->flags & SHF_EXECINSTR;
    const char *line = is_code ? source_of_code(program, use.section, use.offset) : NULL;
    if (line)
        return (struct use_description){ line, format_text(" in %s, in %s", name, file) };
    const char *source = source_file_of(object->source);
    uint32_t holder = find_enclosing_symbol(places, object->rank, section->index, use.offset);
    line = holder ? source_of_definition(program, object->rank, holder) : NULL;
    return (struct use_description){
        source ? format_text("%s:%s:%s", file, source, name) : format_text("%s:%s", file, name),
        line ? format_text(" at %s", line) : "",
    };
}

static int compare_uses(const void *left_pointer, const void *right_pointer)
{
    const struct reference *left = left_pointer;
    const struct reference *right = right_pointer;
    int by_section = compare_numbers(left->section, right->section);
    return by_section ? by_section : compare_numbers(left->offset, right->offset);
}

static void describe_missing(void *context, size_t index)
{
    static const char *const visibilities[] = { "", "internal ", "hidden ", "protected " };
    const struct missing_symbols *all = context;
    const struct program *program = all->program;
    struct missing_symbol *missing = &all->list.items[index];
    if (!missing->is_shown) {
        missing->text = format_text("undefined symbol: %s", symbol_name(program, missing->id));
        return;
    }
    const char *name = readable_name(program, missing->id);
    const char *text =
        format_text("undefined %ssymbol: %s", visibilities[program->symbols[missing->id].visibility], name);
    if (missing->uses.count)
        qsort(missing->uses.items, missing->uses.count, sizeof *missing->uses.items, compare_uses);
    size_t count = missing->uses.count + missing->libraries.count;
    size_t next = 0;
    for (struct string_map shown = { 0 }; next < MIN(count, USES_EXAMINED); next++) {
        struct use_description use = { NULL, "" };
        if (next < missing->uses.count)
            use = describe_use(&all->places, missing->uses.items[next]);
        else
            use.place =
                program->inputs->libraries.items[missing->libraries.items[next - missing->uses.count]]->path;
        if (string_map_find(&shown, use.place, strlen(use.place)))
            continue;
        if (shown.count == PLACES_SHOWN)
            break;
        *string_map_slot(&shown, use.place, strlen(use.place)) = missing;
        text = format_text("%s\n  %s: %s: undefined reference to '%s'%s", text, use.place,
                           missing->is_error ? "error" : "warning", name, use.context);
    }
    if (next < count)
        text = format_text("%s\n  and %zu more reference%s", text, count - next, count - next > 1 ? "s" : "");
    if (program->options->trap_unresolved && missing->is_error
        && program->symbols[missing->id].type != STT_FUNC)
        text = join_texts(text, "\n  note: only functions are trapped, and nothing shows that this is one");
    missing->text = text;
}

static struct missing_symbol *entry_for(struct missing_symbols *all, uint32_t id)
{
    if (!all->numbers)
        all->numbers = NEW_ARRAY(uint32_t, all->program->symbol_count);
    if (!all->numbers[id]) {
        PUSH(&all->list, (struct missing_symbol){ .id = id });
        all->numbers[id] = all->list.count;
    }
    return &all->list.items[all->numbers[id] - 1];
}

/* Sorts by first mention. Names that only shared libraries mention have no owner, and come last. */
static void sort_missing(struct missing_symbols *all)
{
    struct keyed *order = NEW_ARRAY(struct keyed, all->list.count);
    for (size_t i = 0; i < all->list.count; i++) {
        const struct missing_symbol *missing = &all->list.items[i];
        const struct symbol *symbol = &all->program->symbols[missing->id];
        uint64_t key = missing->uses.count ? (uint64_t)symbol->file << 32 | symbol->index : UINT64_MAX;
        order[i] = (struct keyed){ key, i };
    }
    order = sort_by_key(order, all->list.count);
    const struct missing_symbol *unsorted = copy_of(all->list.items, all->list.count * sizeof *unsorted);
    for (size_t i = 0; i < all->list.count; i++)
        all->list.items[i] = unsorted[order[i].value];
}

/* Only errors get hints. They are slow to find, and a link that will succeed should not wait for them. */
static void add_hints(const struct missing_symbols *all)
{
    uint32_t ids[MAX_HINTED_SYMBOLS];
    struct missing_symbol *hinted[MAX_HINTED_SYMBOLS];
    size_t count = 0;
    FOR_EACH(missing, &all->list) {
        if (missing->is_error && missing->is_shown && count < MAX_HINTED_SYMBOLS) {
            hinted[count] = missing;
            ids[count++] = missing->id;
        }
    }
    const char *const *hints = count ? find_hints(all->program, ids, count) : NULL;
    for (size_t i = 0; i < count; i++)
        hinted[i]->text = join_texts(hinted[i]->text, hints[i]);
}

void report_undefined_symbols(const struct program *program, const reference_vector *lists)
{
    const struct options *options = program->options;
    struct missing_symbols all = { .program = program };
    for (unsigned thread = 0; thread < scheduler_thread_count(); thread++) {
        FOR_EACH(use, &lists[thread])
            PUSH(&entry_for(&all, use->symbol)->uses, *use);
    }
    FOR_EACH(need, &program->unmet_needs)
        PUSH(&entry_for(&all, need->symbol)->libraries, need->library);
    if (all.list.count == 0)
        return;
    sort_missing(&all);
    all.places = create_place_finder(program);
    size_t error_count = 0;
    FOR_EACH(missing, &all.list) {
        missing->is_error = !options->warn_unresolved
                            || program->symbols[missing->id].visibility != STV_DEFAULT
                            || (options->fatal_warnings && !options->hide_warnings);
        missing->is_shown =
            missing->is_error ? !is_past_error_limit(options, error_count++) : !options->hide_warnings;
    }
    parallel_for(all.list.count, describe_missing, &all);
    add_hints(&all);
    FOR_EACH(missing, &all.list) {
        report(missing->is_error ? SEVERITY_ERROR : SEVERITY_WARNING, "%s", missing->text);
        if (missing->is_error && missing->is_shown)
            run_error_script(options->error_script, "undefined-symbol", symbol_name(program, missing->id));
    }
}
