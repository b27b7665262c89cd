#include "relink/incremental/update/stand_in.h"

struct builder {
    struct round *round;
    struct object *object;
    VECTOR(struct elf_symbol) symbols;
    VECTOR(struct mention) mentions;
    id_vector ids;
    char_vector names;
    struct string_map default_versions; /* By plain name: the spelling f@@NEW. */
};

/* After the sections of the output come two more, for the symbols that --gc-sections has dropped. */
static uint32_t dead_section(const struct elf_file *old, bool is_thread_local)
{
    return old->section_count + is_thread_local;
}

static struct elf_section empty_copy_of(const struct target *target, const struct elf_file *old,
                                        uint32_t index)
{
    const struct elf_section *header = &old->sections[index];
    const uint64_t kept_flags = SHF_ALLOC | SHF_WRITE | SHF_EXECINSTR | SHF_TLS | target->large_section_flag;
    if ((header->type && header->type == target->attributes_type)
        || text_equals(elf_section_name(old, index), ".note.gnu.property"))
        return *header;
    return (struct elf_section){ .name = header->name,
                                 .type = SHT_NOBITS,
                                 .flags = (header->flags & kept_flags) | SHF_GNU_RETAIN };
}

static void add_sections(const struct builder *builder)
{
    const struct elf_file *old = &builder->round->update->old;
    uint32_t count = dead_section(old, true) + 1;
    struct elf_section *sections = NEW_ARRAY(struct elf_section, count);
    for (uint32_t i = 1; i < old->section_count; i++)
        sections[i] = empty_copy_of(builder->round->link.inputs.target, old, i);
    sections[dead_section(old, false)] = (struct elf_section){ .type = SHT_NOBITS, .flags = SHF_ALLOC };
    sections[dead_section(old, true)] =
        (struct elf_section){ .type = SHT_NOBITS, .flags = SHF_ALLOC | SHF_TLS };
    builder->object->file = *old;
    builder->object->file.sections = sections;
    builder->object->file.section_count = builder->object->content_count = count;
}

static void add_symbol(struct builder *builder, uint32_t id, const char *name, struct elf_symbol symbol)
{
    symbol.name = append_string(&builder->names, name);
    PUSH(&builder->symbols, symbol);
    PUSH(&builder->ids, id);
}

static struct elf_symbol definition_of(const struct builder *builder, const struct name_record *record)
{
    uint16_t section = record->output ? record->output : SHN_ABS;
    if (record->is_dead)
        section = dead_section(&builder->round->update->old, record->flags & SYMBOL_TLS);
    return (struct elf_symbol){ .info = record->info,
                                .other = record->other,
                                .section = section,
                                .value = record->address,
                                .size = record->size };
}

/* The record of a symbol that the linker defines also has the visibility that the linker gave it then. */
static uint8_t visibility_by_objects(const struct round *round, const struct name_record *record)
{
    if (record->strength != STRENGTH_LINKER)
        return ELF64_ST_VISIBILITY(record->other);
    uint8_t visibility = STV_DEFAULT;
    FOR_EACH_MENTION(mention, &round->update->state, record) {
        if (mention->object)
            visibility = stricter_visibility(visibility, mention->kind.visibility);
    }
    return visibility;
}

/* Adds what the unchanged objects say of the name. If none mentions it any more but it still has a slot, it
 * becomes a weak reference. */
static void add_global(struct builder *builder, uint32_t id)
{
    const struct name_info *info = &builder->round->names.items[id];
    const struct name_record *record = record_of(builder->round, id);
    const struct mention_summary *unchanged = info->change ? &info->change->unchanged : NULL;
    bool has_slots = record->needs & ~NEED_DYNAMIC_SYMBOL;
    if (!(record->flags & SYMBOL_IN_OBJECT) || (unchanged && unchanged->owner == NONE && !has_slots))
        return;
    struct mention mention = { .visibility = unchanged ? unchanged->visibility
                                                       : visibility_by_objects(builder->round, record) };
    struct elf_symbol symbol = definition_of(builder, record);
    const struct interned *name = interned_at(builder->round->link.inputs.names.table, id);
    const char *spelling = NULL;
    if (was_defined_by_object(record) && is_unchanged(builder->round->update, info->owner)) {
        mention.strength = record->strength == STRENGTH_WEAK ? STRENGTH_WEAK : STRENGTH_STRONG;
        spelling = string_map_find(&builder->default_versions, name->text, name->length);
    } else {
        mention.weak = true; /* restore_strong_references makes it strong later. */
        bool is_required = unchanged ? unchanged->first_requirer != NONE : record->flags & SYMBOL_REQUIRED;
        unsigned type = ELF64_ST_TYPE(record->info) == STT_TLS ? STT_TLS : STT_NOTYPE;
        symbol = (struct elf_symbol){ .info = ELF64_ST_INFO(is_required ? STB_GLOBAL : STB_WEAK, type) };
    }
    add_symbol(builder, id, spelling ? spelling : text_of_name(&builder->round->update->state, record),
               symbol);
    PUSH(&builder->mentions, mention);
}

static void add_processor_symbols(struct builder *builder)
{
    struct state *state = &builder->round->update->state;
    VECTOR(struct processor_symbol_record) symbols;
    LOAD_VECTOR(&state->store, state->root.processor_symbols, &symbols);
    FOR_EACH(symbol, &symbols) {
        PUSH(&builder->object->processor_symbols, builder->symbols.count);
        add_symbol(builder, 0, text_at(state, symbol->name), symbol->record);
        PUSH(&builder->mentions, (struct mention){ .ignored = true });
    }
}

static void load_default_versions(struct builder *builder)
{
    struct state *state = &builder->round->update->state;
    const char *names = text_at(state, state->root.default_versions);
    for (size_t at = 0; at < state->root.default_versions.size; at += strlen(names + at) + 1)
        *string_map_slot(&builder->default_versions, names + at, strcspn(names + at, "@")) =
            (void *)(names + at);
}

void fill_stand_in(struct round *round)
{
    struct state *state = &round->update->state;
    struct object *object = round->stand_in;
    struct builder builder = { .round = round, .object = object };
    object->path = "<the unchanged objects>";
    object->is_stand_in = true;
    object->has_versions = state->root.has_versioned_names;
    if (!round->update->renews_versions)
        load_default_versions(&builder);
    add_sections(&builder);
    add_symbol(&builder, 0, "", (struct elf_symbol){ 0 });
    FOR_EACH(table_symbol, &state->table_symbols) {
        const struct name_record *record = name_at(state, table_symbol->name);
        if (record->is_local)
            add_symbol(&builder, 0, "", definition_of(&builder, record));
    }
    uint32_t first_global = builder.symbols.count;
    FOR_EACH(id, &round->involved) {
        add_global(&builder, *id);
        uint32_t group_owner = round->names.items[*id].group_owner;
        if (is_unchanged(round->update, group_owner))
            PUSH(&object->groups, (struct group){ .signature = *id });
    }
    add_processor_symbols(&builder);
    object->table = (struct symbol_table){ .symbols = builder.symbols.items,
                                           .count = builder.symbols.count,
                                           .first_global = first_global,
                                           .names = { builder.names.items, builder.names.count } };
    object->symbol_ids = builder.ids.items;
    object->mentions = builder.mentions.items;
}

/* The stand-in's references are weak during resolution. As it comes before all libraries, strong ones would
 * make libraries needed that --as-needed has left out. */
void restore_strong_references(struct round *round)
{
    const struct object *object = round->stand_in;
    for (uint32_t i = object->table.first_global; i < object->table.count; i++) {
        bool is_reference = object->mentions[i - object->table.first_global].weak;
        if (is_reference && symbol_binding(&object->table.symbols[i]) == STB_GLOBAL)
            WRITABLE_AT(round->link.program.symbols, object->symbol_ids[i]).flags |= SYMBOL_REQUIRED;
    }
}

/* An undefined name belongs to the first object that mentions it. Resolution has always found the stand-in
 * first, though a relinked object may really come before the unchanged ones. */
void hand_over_undefined_names(struct round *round)
{
    FOR_EACH_RELINKED(object, round) {
        const struct object *source = object->source;
        for (uint32_t i = source->table.first_global; i < source->table.count; i++) {
            uint32_t id = source->symbol_ids[i];
            struct symbol *symbol = &WRITABLE(round->link.program.symbols)[id];
            if (symbol->strength == STRENGTH_UNDEFINED && symbol->file == STAND_IN
                && round->names.items[id].owner == round->numbers.items[object->rank]) {
                symbol->file = object->rank;
                symbol->index = i;
            }
        }
    }
}
