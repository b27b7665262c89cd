/* Creates the synthetic sections, and lets later phases give them contents. */
#include "synthetic/synthetic_sections.h"

#include "layout/outputs.h"
#include "symbols/internal.h"
#include "synthetic/target_sections.h"

static void provide_symbol(struct program *program, const char *name, enum synthetic_section which,
                           uint8_t type)
{
    uint32_t id = find_lacking_symbol(program, name);
    if (id)
        define_linker_symbol(program, id,
                             (struct linker_definition){
                                 .section = synthetic_id(which), .type = type, .visibility = STV_HIDDEN });
}

static void provide_synthetic_symbols(struct program *program)
{
    const struct target *target = program->target;
    provide_symbol(program, "_GLOBAL_OFFSET_TABLE_", section_of_got_base(target), STT_OBJECT);
    provide_symbol(program, "_PROCEDURE_LINKAGE_TABLE_", SYNTHETIC_PLT, STT_OBJECT);
    provide_symbol(program, "__GNU_EH_FRAME_HDR", SYNTHETIC_EH_FRAME_HDR, STT_NOTYPE);
    if (program->is_dynamic)
        provide_symbol(program, "_DYNAMIC", SYNTHETIC_DYNAMIC, STT_OBJECT);
    /* A static program's startup code applies the IRELATIVE relocations between these two symbols. */
    provide_symbol(program, target->has_implicit_addends ? "__rel_iplt_start" : "__rela_iplt_start",
                   SYNTHETIC_PLT_RELOCATIONS, STT_NOTYPE);
    provide_symbol(program, target->has_implicit_addends ? "__rel_iplt_end" : "__rela_iplt_end",
                   SYNTHETIC_PLT_RELOCATIONS, STT_NOTYPE);
}

void create_synthetic_sections(struct program *program)
{
    const struct target *target = program->target;
    const uint32_t word = target->format->word_size;
    const uint32_t relocation_size = relocation_form(target)->size;
    const uint32_t relocation_type = target->has_implicit_addends ? SHT_REL : SHT_RELA;
    const char *prefix = target->has_implicit_addends ? ".rel" : ".rela";
    const char *relocations = format_text("%s.dyn", prefix);
    const char *plt_relocations = join_texts(prefix, program->is_dynamic ? ".plt" : ".iplt");
    const uint32_t relr_type = program->options->android_relr_tags ? SHT_ANDROID_RELR : SHT_RELR;
    const bool is_packed = program->options->packs_for_android;
    const uint32_t packed_type = target->has_implicit_addends ? SHT_ANDROID_REL : SHT_ANDROID_RELA;
    const uint32_t constant = SHF_ALLOC;
    const uint32_t writable = SHF_ALLOC | SHF_WRITE;
    const uint32_t code = SHF_ALLOC | SHF_EXECINSTR | (target->has_got_plt ? 0 : SHF_WRITE);
    const struct section_shape shapes[SYNTHETIC_SECTION_COUNT] = {
        [SYNTHETIC_INTERPRETER] = { ".interp", SHT_PROGBITS, constant, 1, 0 },
        [SYNTHETIC_PROPERTIES] = { ".note.gnu.property", SHT_NOTE, constant, word, 0 },
        [SYNTHETIC_BUILD_ID] = { ".note.gnu.build-id", SHT_NOTE, constant, 4, 0 },
        [SYNTHETIC_PACKAGE] = { ".note.package", SHT_NOTE, constant, 4, 0 },
        [SYNTHETIC_MEMORY_TAGGING] = { ".note.android.memtag", SHT_NOTE, constant, 4, 0 },
        [SYNTHETIC_SYSV_HASH] = { ".hash", SHT_HASH, constant, word, 4 },
        [SYNTHETIC_GNU_HASH] = { ".gnu.hash", SHT_GNU_HASH, constant, word, word == 4 ? 4 : 0 },
        [SYNTHETIC_DYNAMIC_SYMBOLS] = { ".dynsym", SHT_DYNSYM, constant, word, target->format->symbol.size },
        [SYNTHETIC_DYNAMIC_STRINGS] = { ".dynstr", SHT_STRTAB, constant, 1, 0 },
        [SYNTHETIC_SYMBOL_VERSIONS] = { ".gnu.version", SHT_GNU_versym, constant, 2, 2 },
        [SYNTHETIC_VERSION_DEFINITIONS] = { ".gnu.version_d", SHT_GNU_verdef, constant, word, 0 },
        [SYNTHETIC_VERSION_NEEDS] = { ".gnu.version_r", SHT_GNU_verneed, constant, word, 0 },
        [SYNTHETIC_RELOCATIONS] = { relocations, is_packed ? packed_type : relocation_type, constant, word,
                                    is_packed ? 1 : relocation_size },
        [SYNTHETIC_PLT_RELOCATIONS] = { plt_relocations, relocation_type, constant, word, relocation_size },
        [SYNTHETIC_RELR] = { ".relr.dyn", relr_type, constant, word, word },
        [SYNTHETIC_PLT] = { ".plt", SHT_PROGBITS, code, 1, 0 },
        [SYNTHETIC_SECOND_PLT] = { ".plt.sec", SHT_PROGBITS, code, 1, 0 },
        [SYNTHETIC_EH_FRAME_HDR] = { ".eh_frame_hdr", SHT_PROGBITS, constant, 4, 0 },
        [SYNTHETIC_SFRAME] = { ".sframe", SHT_STACK_FRAMES, constant, word, 0 },
        [SYNTHETIC_EXCEPTION_INDEX] = shape_of_exception_index(target),
        [SYNTHETIC_PLT_FRAMES] = { ".eh_frame", SHT_PROGBITS, constant, word, 0 },
        [SYNTHETIC_READ_ONLY_COPIES] = { ".data.rel.ro", SHT_NOBITS, writable, 1, 0 },
        [SYNTHETIC_DYNAMIC] = { ".dynamic", SHT_DYNAMIC,
                                program->options->read_only_dynamic ? constant : writable, word, 2 * word },
        [SYNTHETIC_GOT] = { ".got", SHT_PROGBITS, writable, word, word },
        [SYNTHETIC_GOT_PLT] = { ".got.plt", SHT_PROGBITS, writable, word, word },
        [SYNTHETIC_COPIES] = { ".dynbss", SHT_NOBITS, writable, 1, 0 },
        [SYNTHETIC_COMMENT] = { ".comment", SHT_PROGBITS, SHF_MERGE | SHF_STRINGS, 1, 1 },
        [SYNTHETIC_ATTRIBUTES] = shape_of_attributes(target),
    };
    for (enum synthetic_section which = 0; which < SYNTHETIC_SECTION_COUNT; which++)
        add_internal_section(program, shapes[which]);
    create_target_sections(program);
    if (program->options->kind != OUTPUT_RELOCATABLE)
        provide_synthetic_symbols(program);
}

void fill_with_bytes(struct program *program, enum synthetic_section which, const void *bytes, uint64_t size)
{
    writable_synthetic_section(program, which)->contents = bytes;
    writable_synthetic_section(program, which)->size = size;
}

void fill_with_generator(struct program *program, enum synthetic_section which,
                         const struct generator *generator)
{
    give_generator(writable_synthetic_section(program, which), generator);
}

void set_synthetic_symbol_offset(struct program *program, const char *name, uint64_t offset)
{
    const struct symbol *symbol = &program->symbols[find_symbol(program, name)];
    if (symbol->strength == STRENGTH_LINKER && symbol->section)
        WRITABLE_AT(program->internal_symbols.items, symbol->index).value = offset;
}

/* The output section that holds it. NULL if it is empty, or if a script has mixed it with contents of another
 * type. */
static struct output_section *synthetic_output(struct layout *layout, enum synthetic_section which)
{
    if (synthetic_size(layout, which) == 0)
        return NULL;
    const struct input_section *section = synthetic_section(layout, which);
    struct output_section *output = writable_output(layout, output_of(layout, synthetic_id(which)));
    return output->type == section_header(object_of(layout->program, section), section)->type ? output : NULL;
}

void link_synthetic_sections(struct layout *layout, uint32_t version_definition_count,
                             uint32_t version_need_count)
{
    /* The only local symbols are null ones, of which a static program has two. */
    uint32_t local_symbol_count = layout->program->is_dynamic ? 1 : 2;
    const struct {
        enum synthetic_section section;
        enum synthetic_section link;
        uint32_t info;
    } links[] = {
        { SYNTHETIC_SYSV_HASH, SYNTHETIC_DYNAMIC_SYMBOLS, 0 },
        { SYNTHETIC_GNU_HASH, SYNTHETIC_DYNAMIC_SYMBOLS, 0 },
        { SYNTHETIC_DYNAMIC_SYMBOLS, SYNTHETIC_DYNAMIC_STRINGS, local_symbol_count },
        { SYNTHETIC_SYMBOL_VERSIONS, SYNTHETIC_DYNAMIC_SYMBOLS, 0 },
        { SYNTHETIC_VERSION_DEFINITIONS, SYNTHETIC_DYNAMIC_STRINGS, version_definition_count },
        { SYNTHETIC_VERSION_NEEDS, SYNTHETIC_DYNAMIC_STRINGS, version_need_count },
        { SYNTHETIC_RELOCATIONS, SYNTHETIC_DYNAMIC_SYMBOLS, 0 },
        { SYNTHETIC_PLT_RELOCATIONS, SYNTHETIC_DYNAMIC_SYMBOLS, 0 },
        { SYNTHETIC_DYNAMIC, SYNTHETIC_DYNAMIC_STRINGS, 0 },
    };
    for (size_t i = 0; i < ARRAY_LENGTH(links); i++) {
        struct output_section *output = synthetic_output(layout, links[i].section);
        if (output) {
            output->link = synthetic_output(layout, links[i].link);
            output->info = links[i].info;
        }
    }
    struct output_section *relocations = synthetic_output(layout, SYNTHETIC_PLT_RELOCATIONS);
    if (relocations)
        relocations->info_section = synthetic_output(
            layout, layout->program->target->has_got_plt ? SYNTHETIC_GOT_PLT : SYNTHETIC_PLT);
}
