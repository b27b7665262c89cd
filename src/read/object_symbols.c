/* Turns an object's global symbols and group signatures into name ids. */
#include "read/object_symbols.h"

#include "base/arena.h"
#include "base/scheduler.h"

enum {
    PREFETCH_DISTANCE = 12,
    NAMES_PER_TASK = 8192,
};

SPECIALIZED void prefetch_name(const struct object *object, uint32_t index)
{
    const struct symbol_table *table = &object->table;
    const char *name = table->names.text + MIN(table->symbols[index].name, table->names.size);
    __builtin_prefetch(name);
    __builtin_prefetch(name + CACHE_LINE);
}

static bool is_common(const struct elf_symbol *symbol, const struct target *target)
{
    return symbol->section == SHN_COMMON
           || (symbol->section && symbol->section == target->large_common_section);
}

static const char *read_mention(struct object *object, uint32_t index, const struct target *target)
{
    const struct elf_symbol *symbol = &object->table.symbols[index];
    struct mention *mention = &object->mentions[index - object->table.first_global];
    unsigned binding = symbol_binding(symbol);
    if (symbol->name >= object->table.names.size)
        return format_text("the name of symbol %u lies outside the string table", index);
    if (binding != STB_GLOBAL && binding != STB_WEAK && binding != STB_GNU_UNIQUE)
        return format_text("symbol %u is among the globals, but has binding %u", index, binding);

    *mention =
        (struct mention){ .visibility = ELF64_ST_VISIBILITY(symbol->other), .weak = binding == STB_WEAK };
    if (UNLIKELY(symbol_type(symbol) >= STT_LOPROC) && symbol_type(symbol) == target->processor_symbol_type) {
        PUSH(&object->processor_symbols, index);
        mention->ignored = true;
        return NULL;
    }
    if (symbol->section == SHN_UNDEF) {
        mention->ignored = object->only_symbols;
        return NULL;
    }
    if (is_common(symbol, target)) {
        object->holds_only_ir |= text_equals(object_symbol_name(object, index), "__gnu_lto_slim");
        mention->strength = STRENGTH_COMMON;
        object->common_count++;
        return NULL;
    }
    uint32_t section = elf_symbol_section(&object->file, &object->table, index);
    if (section >= object->file.section_count || (section == 0 && symbol->section != SHN_ABS))
        return format_text("symbol %s is in a section that does not exist",
                           object_symbol_name(object, index));
    mention->strength = binding == STB_GLOBAL ? STRENGTH_STRONG : STRENGTH_WEAK;
    mention->group = object->section_groups ? object->section_groups[section] : 0;
    return NULL;
}

/* Saves hashing a name again by taking its id from the archive's index, which lists a member's definitions in
 * the order of its symbol table. */
static void take_from_index(struct indexed_names *indexed, struct object *object, uint32_t index)
{
    if (indexed->count == 0)
        return;
    size_t size = indexed->offers->length + 1;
    if (!range_fits(object->table.symbols[index].name, size, object->table.names.size)
        || memcmp(object_symbol_name(object, index), indexed->text, size) != 0)
        return;
    object->symbol_ids[index] = indexed->offers->name;
    object->has_versions |= indexed->offers->has_version;
    *indexed = (struct indexed_names){ indexed->offers + 1, indexed->count - 1, indexed->text + size };
}

struct namer {
    const struct object *object;
    struct intern_table *table;
    atomic_bool found_version;
};

/* Gives ids to the globals that did not get one from the archive's index. */
static void name_globals(void *context, size_t begin, size_t end)
{
    struct namer *namer = context;
    const struct object *object = namer->object;
    struct name_batch batch = { .table = namer->table };
    for (uint32_t i = object->table.first_global + begin; i < object->table.first_global + end; i++) {
        if (i + PREFETCH_DISTANCE < object->table.count)
            prefetch_name(object, i + PREFETCH_DISTANCE);
        if (object->symbol_ids[i])
            continue;
        const char *name = object_symbol_name(object, i);
        bool has_version;
        size_t length = measure_name(name, &has_version);
        if (has_version)
            namer->found_version = true;
        name_batch_add(&batch, name_key(name, length, has_version), &object->symbol_ids[i]);
    }
    name_batch_flush(&batch);
}

static const char *read_globals(struct object *object, const struct names *names, const struct target *target,
                                struct indexed_names indexed)
{
    for (uint32_t i = object->table.first_global; i < object->table.count; i++) {
        __builtin_prefetch((const char *)&object->table.symbols[i] + LOOK_AHEAD);
        if (indexed.count && i + PREFETCH_DISTANCE < object->table.count)
            prefetch_name(object, i + PREFETCH_DISTANCE);
        const char *problem = read_mention(object, i, target);
        if (problem)
            return problem;
        if (object->table.symbols[i].section != SHN_UNDEF)
            take_from_index(&indexed, object, i);
    }
    struct namer namer = { object, names->table, false };
    parallel_for_ranges(global_count(object), NAMES_PER_TASK, name_globals, &namer);
    object->has_versions |= namer.found_version;
    return NULL;
}

static const char *local_signature(const struct object *object, uint32_t index)
{
    const struct elf_symbol *symbol = &object->table.symbols[index];
    if (symbol_type(symbol) != STT_SECTION)
        return symbol->name < object->table.names.size ? object_symbol_name(object, index) : NULL;
    uint32_t section = elf_symbol_section(&object->file, &object->table, index);
    return section < object->file.section_count ? elf_section_name(&object->file, section) : NULL;
}

static const char *read_signature(struct object *object, struct group *group, struct name_batch *batch)
{
    const struct elf_file *file = &object->file;
    const struct elf_section *header = &file->sections[group->section];
    const char *signature = NULL;
    if (header->type != SHT_GROUP) {
        /* .gnu.linkonce.t.NAME gets the signature NAME, so that it and a COMDAT group for the same function
         * displace each other. */
        const char *code_prefix = ".gnu.linkonce.t.";
        signature = elf_section_name(file, group->section);
        signature += starts_with(signature, code_prefix) ? strlen(code_prefix) : 0;
    } else if (!(read_number(file->format, elf_section_contents(file, group->section), 4) & GRP_COMDAT)) {
        return NULL;
    } else if (header->info < object->table.first_global) {
        signature = local_signature(object, header->info);
    } else if (header->info < object->table.count) {
        group->signature = object->symbol_ids[header->info];
        return NULL;
    }
    if (!signature)
        return format_text("group section %u has no valid signature", group->section);
    name_batch_add(batch, (struct intern_key){ signature, strlen(signature) }, &group->signature);
    return NULL;
}

static void redirect_references(struct object *object, const struct names *names)
{
    for (uint32_t i = object->table.first_global; i < object->table.count; i++) {
        uint32_t id = object->symbol_ids[i];
        if (id < names->redirection_count && names->redirections[id]
            && object->table.symbols[i].section == SHN_UNDEF)
            object->symbol_ids[i] = names->redirections[id];
    }
}

void read_object_symbols(struct object *object, const struct names *names, const struct target *target,
                         struct indexed_names indexed)
{
    if (object->damage)
        return;
    object->symbol_ids = NEW_ARRAY(uint32_t, object->table.count);
    object->mentions = NEW_ARRAY(struct mention, global_count(object));
    object->has_versions = false;

    struct name_batch batch = { .table = names->table };
    object->damage = read_globals(object, names, target, indexed);
    for (size_t i = 0; i < object->groups.count && !object->damage; i++)
        object->damage = read_signature(object, &object->groups.items[i], &batch);
    name_batch_flush(&batch);
    if (names->redirection_count)
        redirect_references(object, names);
}
