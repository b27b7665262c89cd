#include "synthetic/own_sections.h"

#include "symbols/internal.h"
#include "synthetic/target_sections.h"

static void provide_symbol(struct program *program, const char *name, enum own_section which, uint8_t type)
{
    uint32_t id = find_lacking_symbol(program, name);
    if (id)
        define_linker_symbol(
            program, id,
            (struct linker_definition){ .section = own_id(which), .type = type, .visibility = STV_HIDDEN });
}

static void provide_own_symbols(struct program *program)
{
    const struct target *target = program->target;
    provide_symbol(program, "_GLOBAL_OFFSET_TABLE_", target->has_got_plt ? OWN_GOT_PLT : OWN_GOT, STT_OBJECT);
    provide_symbol(program, "_PROCEDURE_LINKAGE_TABLE_", OWN_PLT, STT_OBJECT);
    provide_symbol(program, "__GNU_EH_FRAME_HDR", OWN_FRAME_INDEX, STT_NOTYPE);
    if (program->is_dynamic)
        provide_symbol(program, "_DYNAMIC", OWN_DYNAMIC, STT_OBJECT);
    /* A static program runs the IFUNC resolvers between these two itself. */
    provide_symbol(program, target->has_implicit_addends ? "__rel_iplt_start" : "__rela_iplt_start",
                   OWN_PLT_RELOCATIONS, STT_NOTYPE);
    provide_symbol(program, target->has_implicit_addends ? "__rel_iplt_end" : "__rela_iplt_end",
                   OWN_PLT_RELOCATIONS, STT_NOTYPE);
}

void create_own_sections(struct program *program)
{
    const struct target *target = program->target;
    const uint32_t word = target->format->word_size;
    const uint32_t relocation_size = relocation_form(target)->size;
    const uint32_t relocation_type = target->has_implicit_addends ? SHT_REL : SHT_RELA;
    const char *prefix = target->has_implicit_addends ? ".rel" : ".rela";
    const char *relocations = format_text("%s.dyn", prefix);
    const char *plt_relocations = join_texts(prefix, program->is_dynamic ? ".plt" : ".iplt");
    const uint32_t constant = SHF_ALLOC;
    const uint32_t writable = SHF_ALLOC | SHF_WRITE;
    const uint32_t code = SHF_ALLOC | SHF_EXECINSTR | (target->has_got_plt ? 0 : SHF_WRITE);
    const struct section_shape shapes[OWN_SECTION_COUNT] = {
        [OWN_INTERPRETER] = { ".interp", SHT_PROGBITS, constant, 1, 0 },
        [OWN_PROPERTIES] = { ".note.gnu.property", SHT_NOTE, constant, word, 0 },
        [OWN_BUILD_ID] = { ".note.gnu.build-id", SHT_NOTE, constant, 4, 0 },
        [OWN_PACKAGE] = { ".note.package", SHT_NOTE, constant, 4, 0 },
        [OWN_SYSV_HASH] = { ".hash", SHT_HASH, constant, word, 4 },
        [OWN_GNU_HASH] = { ".gnu.hash", SHT_GNU_HASH, constant, word, word == 4 ? 4 : 0 },
        [OWN_DYNAMIC_SYMBOLS] = { ".dynsym", SHT_DYNSYM, constant, word, target->format->symbol.size },
        [OWN_DYNAMIC_STRINGS] = { ".dynstr", SHT_STRTAB, constant, 1, 0 },
        [OWN_SYMBOL_VERSIONS] = { ".gnu.version", SHT_GNU_versym, constant, 2, 2 },
        [OWN_VERSION_DEFINITIONS] = { ".gnu.version_d", SHT_GNU_verdef, constant, word, 0 },
        [OWN_VERSION_NEEDS] = { ".gnu.version_r", SHT_GNU_verneed, constant, word, 0 },
        [OWN_RELOCATIONS] = { relocations, relocation_type, constant, word, relocation_size },
        [OWN_PLT_RELOCATIONS] = { plt_relocations, relocation_type, constant, word, relocation_size },
        [OWN_PACKED_RELOCATIONS] = { ".relr.dyn", SHT_RELR, constant, word, word },
        [OWN_PLT] = { ".plt", SHT_PROGBITS, code, 1, 0 },
        [OWN_SECOND_PLT] = { ".plt.sec", SHT_PROGBITS, code, 1, 0 },
        [OWN_FRAME_INDEX] = { ".eh_frame_hdr", SHT_PROGBITS, constant, 4, 0 },
        [OWN_SFRAME] = { ".sframe", SHT_STACK_FRAMES, constant, word, 0 },
        [OWN_PLT_FRAMES] = { ".eh_frame", SHT_PROGBITS, constant, word, 0 },
        [OWN_READ_ONLY_COPIES] = { ".data.rel.ro", SHT_NOBITS, writable, 1, 0 },
        [OWN_DYNAMIC] = { ".dynamic", SHT_DYNAMIC, writable, word, 2 * word },
        [OWN_GOT] = { ".got", SHT_PROGBITS, writable, word, word },
        [OWN_GOT_PLT] = { ".got.plt", SHT_PROGBITS, writable, word, word },
        [OWN_COPIES] = { ".dynbss", SHT_NOBITS, writable, 1, 0 },
        [OWN_COMMENT] = { ".comment", SHT_PROGBITS, SHF_MERGE | SHF_STRINGS, 1, 1 },
        [OWN_ATTRIBUTES] = shape_of_attributes(target),
    };
    for (enum own_section which = 0; which < OWN_SECTION_COUNT; which++)
        add_internal_section(program, shapes[which]);
    create_target_sections(program);
    if (program->options->kind != OUTPUT_RELOCATABLE)
        provide_own_symbols(program);
}

void fill_with_bytes(const struct layout *layout, enum own_section which, const void *bytes, uint64_t size)
{
    own_section(layout, which)->contents = bytes;
    own_section(layout, which)->size = size;
}

void fill_with_generator(const struct layout *layout, enum own_section which,
                         const struct generator *generator)
{
    struct input_section *section = own_section(layout, which);
    section->kind = SECTION_GENERATED;
    section->generator = generator;
    section->size = generated_size(generator);
}

void set_own_symbol_offset(const struct program *program, const char *name, uint64_t offset)
{
    const struct symbol *symbol = &program->symbols[find_symbol(program, name)];
    if (symbol->strength == STRENGTH_LINKER && symbol->section)
        program->internal_symbols.items[symbol->index].value = offset;
}

/* NULL if the section is empty, or a script has put it in with contents of another type. */
static struct output_section *own_output(const struct layout *layout, enum own_section which)
{
    if (own_size(layout, which) == 0)
        return NULL;
    const struct input_section *section = own_section(layout, which);
    struct output_section *output = output_of(layout, own_id(which));
    return output->type == section_header(object_of(layout->program, section), section)->type ? output : NULL;
}

void link_own_sections(const struct layout *layout, uint32_t version_definition_count,
                       uint32_t version_need_count)
{
    const struct {
        enum own_section section;
        enum own_section link;
        uint32_t info;
    } links[] = {
        { OWN_SYSV_HASH, OWN_DYNAMIC_SYMBOLS, 0 },
        { OWN_GNU_HASH, OWN_DYNAMIC_SYMBOLS, 0 },
        { OWN_DYNAMIC_SYMBOLS, OWN_DYNAMIC_STRINGS, 1 },
        { OWN_SYMBOL_VERSIONS, OWN_DYNAMIC_SYMBOLS, 0 },
        { OWN_VERSION_DEFINITIONS, OWN_DYNAMIC_STRINGS, version_definition_count },
        { OWN_VERSION_NEEDS, OWN_DYNAMIC_STRINGS, version_need_count },
        { OWN_RELOCATIONS, OWN_DYNAMIC_SYMBOLS, 0 },
        { OWN_PLT_RELOCATIONS, OWN_DYNAMIC_SYMBOLS, 0 },
        { OWN_DYNAMIC, OWN_DYNAMIC_STRINGS, 0 },
    };
    for (size_t i = 0; i < ARRAY_LENGTH(links); i++) {
        struct output_section *output = own_output(layout, links[i].section);
        if (output) {
            /* Without .dynsym, relocations link to nothing: llvm-strip refuses a link to .symtab. */
            output->link = own_output(layout, links[i].link);
            output->info = links[i].info;
        }
    }
    struct output_section *relocations = own_output(layout, OWN_PLT_RELOCATIONS);
    if (relocations)
        relocations->info_section =
            own_output(layout, layout->program->target->has_got_plt ? OWN_GOT_PLT : OWN_PLT);
}
