#include "layout/order/call_graph.h"

#include "base/text_file.h"
#include "options/parse.h"

enum {
    COUNT_SIZE = 8
};

static void add_call(call_vector *calls, const struct layout *layout, const struct symbol *caller,
                     const struct symbol *callee, uint64_t count)
{
    uint32_t from = is_defined_here(caller) ? caller->section : 0;
    uint32_t to = is_defined_here(callee) ? callee->section : 0;
    if (!count || !from || !to || !is_live(layout->liveness, from) || !is_live(layout->liveness, to))
        return;
    if (layout->rules.items[layout->section_rules[from]].output
        == layout->rules.items[layout->section_rules[to]].output)
        PUSH(calls, (struct call){ from, to, count });
}

/* The profile is an array of counts. Its relocations name the caller and then the callee of each. Returns
 * false if the two do not agree. */
static bool read_profile(call_vector *calls, const struct layout *layout, const struct object *object,
                         uint32_t relocations)
{
    const struct elf_file *file = &object->file;
    const struct elf_section *header = &file->sections[relocations];
    unsigned word = file->format->word_size;
    uint64_t entry_size = (header->type == SHT_RELA ? 3ULL : 2ULL) * word;
    uint64_t call_count = file->sections[header->info].size / COUNT_SIZE;
    if (header->size != 2 * call_count * entry_size)
        return false;
    for (uint64_t i = 0; i < call_count; i++) {
        const struct symbol *ends[2];
        for (unsigned end = 0; end < 2; end++) {
            const uint8_t *entry = elf_section_contents(file, relocations) + (2 * i + end) * entry_size;
            uint64_t info = read_number(file->format, entry + word, word);
            uint64_t index = word == 8 ? ELF64_R_SYM(info) : ELF32_R_SYM(info);
            if (index >= object->table.count)
                return false;
            ends[end] = &layout->program->symbols[object->symbol_ids[index]];
        }
        add_call(
            calls, layout, ends[0], ends[1],
            read_number(file->format, elf_section_contents(file, header->info) + i * COUNT_SIZE, COUNT_SIZE));
    }
    return true;
}

static void read_profiles(call_vector *calls, const struct layout *layout, const struct object *object)
{
    const struct elf_file *file = &object->file;
    for (uint32_t i = 1; i < file->section_count; i++) {
        const struct elf_section *header = &file->sections[i];
        bool is_compact = header->type == SHT_COMPACT_RELOCATIONS;
        if ((header->type != SHT_REL && header->type != SHT_RELA && !is_compact)
            || header->info >= file->section_count
            || file->sections[header->info].type != SHT_LLVM_CALL_GRAPH)
            continue;
        if (is_compact)
            report_warning("%s: a call graph profile with CREL relocations is not used", object_name(object));
        else if (!read_profile(calls, layout, object, i))
            report_error("%s: the call graph profile does not match its relocations", object_name(object));
    }
}

/* Profiles name static functions too. Of several with one name, the first counts. */
static struct string_map list_definitions(const struct program *program)
{
    struct string_map definitions = { 0 };
    for (size_t rank = INTERNAL_OBJECT + 1; rank < program->objects.count; rank++) {
        const struct object *object = program->objects.items[rank].source;
        for (uint32_t i = 1; i < object->table.count; i++) {
            const struct symbol *symbol = &program->symbols[object->symbol_ids[i]];
            if (!symbol->section || !object_owns(symbol, rank, i))
                continue;
            const char *name = object_symbol_name(object, i);
            void **known = string_map_slot(&definitions, name, strlen(name));
            *known = *known ? *known : (void *)symbol;
        }
    }
    return definitions;
}

static void read_ordering_file(call_vector *calls, const struct layout *layout, const char *path)
{
    const char *text = read_text_file(path, "call graph ordering file");
    string_vector lines = text ? list_lines(text) : (string_vector){ 0 };
    struct string_map definitions = list_definitions(layout->program);
    FOR_EACH(line, &lines) {
        char *rest = NULL;
        const char *names[2];
        names[0] = strtok_r(copy_or_null(*line), " \t", &rest);
        names[1] = strtok_r(NULL, " \t", &rest);
        const char *number = strtok_r(NULL, "", &rest);
        uint64_t count;
        if (!number || parse_number(number + strspn(number, " \t"), 10, &count)) {
            report_error("%s: '%s' is not of the form CALLER CALLEE COUNT", path, *line);
            return;
        }
        const struct symbol *ends[2];
        for (unsigned end = 0; end < 2; end++) {
            ends[end] = string_map_find(&definitions, names[end], strlen(names[end]));
            if (!ends[end] && !layout->program->options->placement.allow_unknown_in_order)
                report_warning("%s: no section of the link defines '%s'", path, names[end]);
        }
        if (ends[0] && ends[1])
            add_call(calls, layout, ends[0], ends[1], count);
    }
}

call_vector read_call_graph(const struct layout *layout)
{
    const struct program *program = layout->program;
    const char *path = program->options->placement.call_graph;
    call_vector calls = { 0 };
    if (path)
        read_ordering_file(&calls, layout, path);
    for (size_t rank = INTERNAL_OBJECT + 1; !path && rank < program->objects.count; rank++)
        read_profiles(&calls, layout, program->objects.items[rank].source);
    return calls;
}
