/* .gnu.version, .gnu.version_d and .gnu.version_r. Their records are the same in both classes. */
#include "synthetic/version_tables.h"

#include "synthetic/hash_tables.h"

struct table_builder {
    struct dynamic_symbols *symbols;
    const struct elf_format *format;
    VECTOR(uint8_t) bytes;
};

static void put(struct table_builder *builder, unsigned size, uint64_t value)
{
    write_number(builder->format, EXTEND(&builder->bytes, size), size, value);
}

/* readelf recognizes a version's own symbol by the two sharing one string in .dynstr, so reuse that
 * string. */
static uint32_t version_name(struct dynamic_symbols *table, const char *name)
{
    uint32_t index = table->indexes[find_symbol(table->slots->layout->program, name)];
    bool is_shared = index && table->by_index[index]->length == strlen(name);
    return is_shared ? table->by_index[index]->name_offset : dynamic_string(table, name);
}

static void put_definition(struct table_builder *builder, struct version_definition version, uint32_t index,
                           bool is_last)
{
    size_t name_count = 1 + (version.parents ? version.parents->count : 0);
    put(builder, 2, VER_DEF_CURRENT);
    put(builder, 2, index == VER_NDX_GLOBAL ? VER_FLG_BASE : 0);
    put(builder, 2, index);
    put(builder, 2, name_count);
    put(builder, 4, sysv_hash(version.name, strlen(version.name)));
    put(builder, 4, sizeof(Elf64_Verdef));
    put(builder, 4, is_last ? 0 : sizeof(Elf64_Verdef) + name_count * sizeof(Elf64_Verdaux));
    for (size_t i = 0; i < name_count; i++) {
        put(builder, 4,
            version_name(builder->symbols, i == 0 ? version.name : version.parents->items[i - 1]));
        put(builder, 4, i + 1 < name_count ? sizeof(Elf64_Verdaux) : 0);
    }
}

static void build_definitions(struct dynamic_symbols *table, struct program *program)
{
    if (program->versions.count == 0)
        return;
    struct table_builder builder = { .symbols = table, .format = program->target->format };
    const char *own_name =
        program->options->soname ? program->options->soname : file_name_of(output_path(program->inputs));
    put_definition(&builder, (struct version_definition){ own_name, NULL }, VER_NDX_GLOBAL, false);
    for (size_t i = 0; i < program->versions.count; i++)
        put_definition(&builder, program->versions.items[i], VER_NDX_GLOBAL + 1 + i,
                       i + 1 == program->versions.count);
    table->version_definition_count = 1 + program->versions.count;
    fill_with_bytes(program, SYNTHETIC_VERSION_DEFINITIONS, builder.bytes.items, builder.bytes.count);
}

static bool defines_version(const struct library *library, const char *wanted)
{
    FOR_EACH(name, &library->version_names) {
        if (*name && text_equals(*name, wanted))
            return true;
    }
    return false;
}

static bool is_glibc(const struct library *library)
{
    FOR_EACH(name, &library->version_names) {
        if (*name && starts_with(*name, "GLIBC_2."))
            return starts_with(library->soname, "libc.so.");
    }
    return false;
}

static bool has_tlsdescs(const struct slots *slots)
{
    FOR_EACH(allocation, &slots->allocations) {
        if (allocation->need == NEED_TLSDESC)
            return true;
    }
    return false;
}

/* glibc defines versions without symbols, which stand for features of its loader. By needing such a version,
 * the output makes an older loader refuse it instead of running it wrongly. */
static string_vector list_loader_abilities(const struct dynamic_symbols *table, const struct library *library)
{
    const struct program *program = table->slots->layout->program;
    string_vector abilities = { 0 };
    if (!is_glibc(library))
        return abilities;
    /* An older loader ignores DT_RELR, so this version is needed even if the glibc that we link against lacks
     * it. */
    if (packs_relocations(program))
        PUSH(&abilities, "GLIBC_ABI_DT_RELR");
    /* Older loaders clobber registers that TLSDESC calls and i386's ___tls_get_addr must preserve. */
    if (!program->options->omit_gnu2_tls_version && defines_version(library, "GLIBC_ABI_GNU2_TLS")
        && has_tlsdescs(table->slots))
        PUSH(&abilities, "GLIBC_ABI_GNU2_TLS");
    if (!program->options->omit_gnu_tls_version && defines_version(library, "GLIBC_ABI_GNU_TLS")
        && needs_of(table->slots->requests, find_symbol(program, "___tls_get_addr")))
        PUSH(&abilities, "GLIBC_ABI_GNU_TLS");
    return abilities;
}

/* Sets the entry of each needed version to 1. put_needs replaces that with the real version index. */
static void mark_needed_versions(struct dynamic_symbols *table)
{
    const struct program *program = table->slots->layout->program;
    table->needed_versions = NEW_ARRAY(uint16_t *, program->libraries.count);
    for (size_t rank = 0; rank < program->libraries.count; rank++)
        table->needed_versions[rank] =
            NEW_ARRAY(uint16_t, program->libraries.items[rank]->version_names.count + 1);
    /* The symbols that libraries define come last in `by_name`. */
    for (size_t i = table->named_count; i-- > 0;) {
        const struct symbol *symbol = &program->symbols[table->by_name[i].id];
        if (symbol->strength != STRENGTH_SHARED)
            break;
        uint32_t version = library_version_of(program->libraries.items[symbol->file], symbol->index);
        table->needed_versions[symbol->file][version] = version != 0;
    }
}

static void put_need(struct table_builder *builder, const char *name, uint32_t number, bool is_last)
{
    put(builder, 4, sysv_hash(name, strlen(name)));
    put(builder, 2, 0);
    put(builder, 2, number);
    put(builder, 4, dynamic_string(builder->symbols, name));
    put(builder, 4, is_last ? 0 : sizeof(Elf64_Vernaux));
}

/* Writes the library's record, and numbers its marked versions. Returns false if no version of it is
 * needed. */
static bool put_needs(struct table_builder *builder, const struct library *library, uint16_t *numbers,
                      uint32_t *next_number)
{
    string_vector names = list_loader_abilities(builder->symbols, library);
    for (size_t i = 0; i < library->version_names.count; i++) {
        if (!numbers[i])
            continue;
        numbers[i] = *next_number + names.count;
        PUSH(&names, library->version_names.items[i]);
    }
    if (names.count == 0)
        return false;
    put(builder, 2, VER_NEED_CURRENT);
    put(builder, 2, names.count);
    put(builder, 4, dynamic_string(builder->symbols, library->soname));
    put(builder, 4, sizeof(Elf64_Verneed));
    put(builder, 4, sizeof(Elf64_Verneed) + names.count * sizeof(Elf64_Vernaux));
    for (size_t i = 0; i < names.count; i++)
        put_need(builder, names.items[i], (*next_number)++, i + 1 == names.count);
    return true;
}

static void build_needs(struct dynamic_symbols *table, struct program *program)
{
    struct table_builder builder = { .symbols = table, .format = program->target->format };
    uint32_t next_number = VER_NDX_GLOBAL + 1 + program->versions.count;
    size_t last_record = 0;
    mark_needed_versions(table);
    for (size_t rank = 0; rank < program->libraries.count; rank++) {
        size_t start = builder.bytes.count;
        if (!put_needs(&builder, program->libraries.items[rank], table->needed_versions[rank], &next_number))
            continue;
        last_record = start;
        table->version_need_count++;
    }
    if (next_number >= VERSION_HIDDEN)
        report_error("the output would use more than %d versions", VERSION_HIDDEN - 1);
    if (!builder.bytes.items)
        return;
    write_number(builder.format, builder.bytes.items + last_record + offsetof(Elf64_Verneed, vn_next), 4, 0);
    fill_with_bytes(program, SYNTHETIC_VERSION_NEEDS, builder.bytes.items, builder.bytes.count);
}

static uint16_t version_of(const struct dynamic_symbols *table, uint32_t id)
{
    const struct program *program = table->slots->layout->program;
    const struct symbol *symbol = &program->symbols[id];
    uint16_t version = program->symbol_versions[id];
    if (symbol->strength == STRENGTH_SHARED)
        version =
            table->needed_versions[symbol->file]
                                  [library_version_of(program->libraries.items[symbol->file], symbol->index)];
    return version ? version : VER_NDX_GLOBAL;
}

static void write_symbol_versions(const void *context, size_t part, uint8_t *to)
{
    const struct dynamic_symbols *table = context;
    const struct elf_format *format = table->slots->layout->program->target->format;
    FOR_EACH_RECORD(i, part, (size_t)table->count)
        to = write_number(format, to, 2,
                          i < table->first_named ? i > 0 : version_of(table, table->by_index[i]->id));
}

void build_version_tables(struct dynamic_symbols *table, struct program *program)
{
    build_definitions(table, program);
    build_needs(table, program);
    if (table->version_definition_count || table->version_need_count)
        fill_with_generator(program, SYNTHETIC_SYMBOL_VERSIONS,
                            generate_records(write_symbol_versions, table, table->count, 2));
}
