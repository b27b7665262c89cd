/* The table of section names that have a meaning, and the functions that search it. */
#include "sections/known_sections.h"

#include "base/text.h"

/* If several rows match a name, the first wins. */
const struct known_section known_sections[] = {
    [FAMILY_NONE] = { EXACT_NAME("") },

    /* Families: names under which the default layout gathers input sections. */
    [FAMILY_TEXT_UNLIKELY] = { DOTTED_NAME(".text.unlikely"), .output_name = ".text",
                               .read_only = { ZONE_CODE, 90 }, .flags = SHF_EXECINSTR,
                               .update = UPDATE_FREELY },
    [FAMILY_TEXT_EXIT] = { DOTTED_NAME(".text.exit"), .output_name = ".text", .read_only = { ZONE_CODE, 80 },
                           .flags = SHF_EXECINSTR, .update = UPDATE_FREELY },
    [FAMILY_TEXT_STARTUP] = { DOTTED_NAME(".text.startup"), .output_name = ".text",
                              .read_only = { ZONE_CODE, 70 }, .flags = SHF_EXECINSTR,
                              .update = UPDATE_FREELY },
    [FAMILY_TEXT_HOT] = { DOTTED_NAME(".text.hot"), .output_name = ".text", .read_only = { ZONE_CODE, 50 },
                          .flags = SHF_EXECINSTR, .update = UPDATE_FREELY },
    [FAMILY_TEXT_SORTED] = { DOTTED_NAME(".text.sorted"), .output_name = ".text",
                             .traits = NAME_SORTED_BY_NAME, .flags = SHF_EXECINSTR },
    [FAMILY_TEXT] = { DOTTED_NAME(".text"), .read_only = { ZONE_CODE, 60 }, .flags = SHF_EXECINSTR,
                      .update = UPDATE_FREELY },
    [FAMILY_RODATA] = { DOTTED_NAME(".rodata"), .traits = NAME_STARTS_PAGE,
                        .read_only = { ZONE_READ_ONLY, 10 }, .update = UPDATE_FREELY },
    [FAMILY_DATA_RELRO] = { DOTTED_NAME(".data.rel.ro"), .writable = { ZONE_RELRO, 50 }, .flags = SHF_WRITE,
                            .update = UPDATE_FREELY },
    [FAMILY_DATA] = { DOTTED_NAME(".data"), .writable = { ZONE_DATA, 30 }, .flags = SHF_WRITE,
                      .update = UPDATE_FREELY },
    [FAMILY_BSS_RELRO] = { EXACT_NAME(".bss.rel.ro"), .writable = { ZONE_RELRO, 70 }, .flags = SHF_WRITE },
    [FAMILY_COPIES] = { EXACT_NAME(".dynbss"), .output_name = ".bss" },
    [FAMILY_BSS] = { DOTTED_NAME(".bss"), .writable = { ZONE_BSS, 50 }, .flags = SHF_WRITE,
                     .update = UPDATE_FREELY },
    [FAMILY_EXCEPTION_TABLE] = { DOTTED_NAME(".gcc_except_table"), .read_only = { ZONE_READ_ONLY, 150 },
                                 .writable = { ZONE_RELRO, 10 }, .update = UPDATE_FREELY },
    [FAMILY_EH_FRAME] = { EXACT_NAME(".eh_frame"), .traits = NAME_NEVER_SORTED,
                          .read_only = { ZONE_READ_ONLY, 130 }, .writable = { ZONE_RELRO, 5 },
                          .update = UPDATE_EH_FRAME },
    [FAMILY_TDATA] = { DOTTED_NAME(".tdata"), .traits = NAME_THREAD_LOCAL, .update = UPDATE_FREELY },
    [FAMILY_TBSS] = { DOTTED_NAME(".tbss"), .traits = NAME_THREAD_LOCAL, .update = UPDATE_FREELY },
    [FAMILY_INIT_ARRAY] = { DOTTED_NAME(".init_array"), .traits = NAME_ALWAYS_KEPT | NAME_SORTED_BY_PRIORITY,
                            .writable = { ZONE_RELRO, 20 }, .type = SHT_INIT_ARRAY, .flags = SHF_WRITE },
    [FAMILY_FINI_ARRAY] = { DOTTED_NAME(".fini_array"), .traits = NAME_ALWAYS_KEPT | NAME_SORTED_BY_PRIORITY,
                            .writable = { ZONE_RELRO, 25 }, .type = SHT_FINI_ARRAY, .flags = SHF_WRITE },
    [FAMILY_PREINIT_ARRAY] = { DOTTED_NAME(".preinit_array"),
                               .traits = NAME_ALWAYS_KEPT | NAME_SORTED_BY_PRIORITY,
                               .writable = { ZONE_RELRO, 15 }, .type = SHT_PREINIT_ARRAY,
                               .flags = SHF_WRITE },
    [FAMILY_CTORS] = { DOTTED_NAME(".ctors"), .traits = NAME_ALWAYS_KEPT | NAME_SORTED_BY_PRIORITY,
                       .writable = { ZONE_RELRO, 30 } },
    [FAMILY_DTORS] = { DOTTED_NAME(".dtors"), .traits = NAME_ALWAYS_KEPT | NAME_SORTED_BY_PRIORITY,
                       .writable = { ZONE_RELRO, 35 } },
    [FAMILY_INIT] = { EXACT_NAME(".init"), .traits = NAME_ALWAYS_KEPT | NAME_ONE_FUNCTION | NAME_STARTS_PAGE,
                      .read_only = { ZONE_CODE, 10 }, .flags = SHF_EXECINSTR },
    [FAMILY_FINI] = { EXACT_NAME(".fini"), .traits = NAME_ALWAYS_KEPT | NAME_ONE_FUNCTION,
                      .read_only = { ZONE_CODE, 110 }, .flags = SHF_EXECINSTR },
    [FAMILY_JAVA_CLASSES] = { EXACT_NAME(".jcr"), .traits = NAME_ALWAYS_KEPT,
                              .writable = { ZONE_RELRO, 40 } },
    [FAMILY_LARGE_TEXT] = { DOTTED_NAME(".ltext"), .update = UPDATE_FREELY },
    [FAMILY_LARGE_RODATA] = { DOTTED_NAME(".lrodata"), .update = UPDATE_FREELY },
    [FAMILY_LARGE_DATA] = { DOTTED_NAME(".ldata"), .update = UPDATE_FREELY },
    [FAMILY_LARGE_BSS] = { DOTTED_NAME(".lbss"), .update = UPDATE_FREELY },
    [FAMILY_COMMON] = { EXACT_NAME("COMMON"), .output_name = ".bss" },
    [FAMILY_TLS_COMMON] = { EXACT_NAME(".tcommon"), .output_name = ".tbss", .traits = NAME_THREAD_LOCAL },
    [FAMILY_LARGE_COMMON] = { EXACT_NAME("LARGE_COMMON"), .output_name = ".lbss" },
    [FAMILY_COMMENT] = { EXACT_NAME(".comment"), .update = UPDATE_NEVER },
    [FAMILY_DEBUG_ARANGES] = { EXACT_NAME(".debug_aranges"), .update = UPDATE_BY_SETS },
    [FAMILY_DEBUG_INFO] = { EXACT_NAME(".debug_info"), .update = UPDATE_UNITS },
    [FAMILY_DEBUG_ABBREV] = { EXACT_NAME(".debug_abbrev"), .update = UPDATE_FREELY },
    [FAMILY_DEBUG_LINE] = { EXACT_NAME(".debug_line"), .update = UPDATE_LINES },
    [FAMILY_DEBUG_FRAME] = { EXACT_NAME(".debug_frame"), .update = UPDATE_DEBUG_FRAME },
    [FAMILY_DEBUG_STR] = { EXACT_NAME(".debug_str"), .update = UPDATE_FREELY },
    [FAMILY_DEBUG_LOC] = { EXACT_NAME(".debug_loc"), .update = UPDATE_FREELY },
    [FAMILY_DEBUG_RANGES] = { EXACT_NAME(".debug_ranges"), .update = UPDATE_FREELY },
    [FAMILY_DEBUG_ADDR] = { EXACT_NAME(".debug_addr"), .update = UPDATE_ADDRESSES },
    [FAMILY_DEBUG_LINE_STR] = { EXACT_NAME(".debug_line_str"), .update = UPDATE_FREELY },
    [FAMILY_DEBUG_LOCLISTS] = { EXACT_NAME(".debug_loclists"), .update = UPDATE_LOCATION_LISTS },
    [FAMILY_DEBUG_MACRO] = { EXACT_NAME(".debug_macro"), .update = UPDATE_MACROS },
    [FAMILY_DEBUG_RNGLISTS] = { EXACT_NAME(".debug_rnglists"), .update = UPDATE_RANGE_LISTS },
    [FAMILY_DEBUG_STR_OFFSETS] = { EXACT_NAME(".debug_str_offsets"), .update = UPDATE_STRING_OFFSETS },
    [FAMILY_DEBUG_NAMES] = { EXACT_NAME(".debug_names") },

    /* Sections that tell the linker something, or that earlier tools have left behind. role_of_input needs
     * all rows with a role to be here, together. */
    [FAMILY_COUNT] = { EXACT_NAME(".note.GNU-stack"), .role = ROLE_STACK_NOTE, .type = SHT_NOTE },
    { EXACT_NAME(".note.gnu.property"), .role = ROLE_PROPERTY_NOTE, .read_only = { ZONE_NOTES, 10 },
      .type = SHT_NOTE },
    { EXACT_NAME(".note.gnu.build-id"), .role = ROLE_BUILD_ID, .read_only = { ZONE_NOTES, 20 },
      .type = SHT_NOTE },
    { EXACT_NAME(".note.GNU-split-stack"), .role = ROLE_SPLIT_STACK, .type = SHT_NOTE },
    { EXACT_NAME(".note.GNU-no-split-stack"), .role = ROLE_NO_SPLIT_STACK, .type = SHT_NOTE },
    { EXACT_NAME(".note.gnu.gold-version"), .role = ROLE_ONLY_FOR_RELINKING, .type = SHT_NOTE },
    { EXACT_NAME(".sframe"), .role = ROLE_SFRAME, .traits = NAME_READ_FROM_START,
      .read_only = { ZONE_READ_ONLY, 140 } },
    { NAME_PREFIX(".gnu.warning"), .role = ROLE_WARNING },
    { EXACT_NAME(".gnu_debuglink"), .role = ROLE_ONLY_FOR_RELINKING },
    { EXACT_NAME(".gdb_index"), .role = ROLE_ONLY_FOR_RELINKING },
    { NAME_PREFIX(".gnu.lto_"), .role = ROLE_GCC_IR },
    { EXACT_NAME(".llvm.lto"), .role = ROLE_LLVM_IR },
    { NAME_PREFIX(".gnu.debuglto_"), .role = ROLE_ONLY_FOR_RELINKING },

    /* The loader's tables. */
    { EXACT_NAME(".interp"), .traits = NAME_READ_FROM_START, .read_only = { ZONE_INTERPRETER, 10 } },
    { EXACT_NAME(".hash"), .read_only = { ZONE_LOADER_TABLES, 5 } },
    { EXACT_NAME(".gnu.hash"), .read_only = { ZONE_LOADER_TABLES, 10 } },
    { EXACT_NAME(".dynsym"), .read_only = { ZONE_LOADER_TABLES, 15 } },
    { EXACT_NAME(".dynstr"), .read_only = { ZONE_LOADER_TABLES, 20 } },
    { EXACT_NAME(".gnu.version"), .read_only = { ZONE_LOADER_TABLES, 25 } },
    { EXACT_NAME(".gnu.version_d"), .read_only = { ZONE_LOADER_TABLES, 30 } },
    { EXACT_NAME(".gnu.version_r"), .read_only = { ZONE_LOADER_TABLES, 35 } },
    { EXACT_NAME(".rela.dyn"), .read_only = { ZONE_LOADER_TABLES, 40 } },
    { EXACT_NAME(".rel.dyn"), .read_only = { ZONE_LOADER_TABLES, 45 } },
    { EXACT_NAME(".rela.plt"), .read_only = { ZONE_LOADER_TABLES, 50 } },
    { EXACT_NAME(".rel.plt"), .read_only = { ZONE_LOADER_TABLES, 55 } },
    { EXACT_NAME(".rela.iplt"), .read_only = { ZONE_LOADER_TABLES, 60 } },
    { EXACT_NAME(".rel.iplt"), .read_only = { ZONE_LOADER_TABLES, 65 } },
    { EXACT_NAME(".relr.dyn"), .read_only = { ZONE_LOADER_TABLES, 70 } },
    { EXACT_NAME(".plt"), .read_only = { ZONE_CODE, 20 }, .writable = { ZONE_DATA, 20 },
      .flags = SHF_EXECINSTR },
    { EXACT_NAME(".plt.got"), .read_only = { ZONE_CODE, 30 } },
    { EXACT_NAME(".plt.sec"), .read_only = { ZONE_CODE, 40 } },
    { EXACT_NAME(".dynamic"), .traits = NAME_READ_FROM_START, .writable = { ZONE_RELRO, 80 } },
    { EXACT_NAME(".got"), .writable = { ZONE_RELRO, 90 }, .flags = SHF_WRITE },
    { EXACT_NAME(".got.plt"), .writable = { ZONE_DATA, 10 } },

    /* Others that have a place in GNU ld's default script. */
    { EXACT_NAME(".rodata1"), .read_only = { ZONE_READ_ONLY, 110 } },
    { EXACT_NAME(".eh_frame_hdr"), .read_only = { ZONE_READ_ONLY, 120 } },
    { EXACT_NAME(".gnu_extab"), .read_only = { ZONE_READ_ONLY, 160 } },
    { EXACT_NAME(".exception_ranges"), .read_only = { ZONE_READ_ONLY, 170 } },
    { EXACT_NAME(".data1"), .writable = { ZONE_DATA, 110 }, .flags = SHF_WRITE },
    /* glibc's stdio tables, which are to be RELRO even where it is built without a script. */
    { EXACT_NAME("__libc_IO_vtables"), .writable = { ZONE_RELRO, 60 } },

    /* Only the notes of SystemTap's probes refer to these, and those notes are not loaded, so they keep
     * nothing alive. */
    { EXACT_NAME(".stapsdt.base"), .traits = NAME_ALWAYS_KEPT },
    { EXACT_NAME(".probes"), .traits = NAME_ALWAYS_KEPT },

    /* The rest. */
    { NAME_PREFIX(".note"), .type = SHT_NOTE },
    { EXACT_NAME(".sdata"), .update = UPDATE_FREELY },
    { EXACT_NAME(".sbss"), .update = UPDATE_FREELY },
    { EXACT_NAME(".strtab"), .update = UPDATE_FREELY },
    { EXACT_NAME(".ARM.extab"), .update = UPDATE_FREELY },
    { EXACT_NAME(".GCC.command.line"), .update = UPDATE_FREELY },
    { EXACT_NAME(".debug_types"), .update = UPDATE_TYPE_UNITS },
    { EXACT_NAME(".debug_pubnames"), .update = UPDATE_BY_SETS },
    { EXACT_NAME(".debug_pubtypes"), .update = UPDATE_BY_SETS },
    { EXACT_NAME(".debug_gnu_pubnames"), .update = UPDATE_BY_SETS },
    { EXACT_NAME(".debug_gnu_pubtypes"), .update = UPDATE_BY_SETS },
};

const size_t known_section_count = ARRAY_LENGTH(known_sections);

const struct known_section *shared_row_matching(const char *name)
{
    size_t length = strnlen(name, LONGER_THAN_KNOWN_NAMES);
    for (size_t i = FAMILY_NONE + 1; i < ARRAY_LENGTH(known_sections); i++) {
        if (row_matches(&known_sections[i], name, length))
            return &known_sections[i];
    }
    return &known_sections[FAMILY_NONE];
}

const struct known_section *shared_row_named(const char *name)
{
    if (strnlen(name, LONGER_THAN_KNOWN_NAMES) == LONGER_THAN_KNOWN_NAMES)
        return &known_sections[FAMILY_NONE];
    const struct known_section *row = shared_row_matching(name);
    return name[row->length] ? &known_sections[FAMILY_NONE] : row;
}

const struct known_section *row_named(const struct target *target, const char *name)
{
    FOR_EACH_TARGET_ROW(row, target) {
        if (text_equals(row->name, name))
            return row;
    }
    return shared_row_named(name);
}

const struct known_section *target_row_matching(const struct target *target, const char *name)
{
    FOR_EACH_TARGET_ROW(row, target) {
        if (row_matches(row, name, strnlen(name, LONGER_THAN_KNOWN_NAMES)))
            return row;
    }
    return NULL;
}

enum input_role role_of_input(const char *name)
{
    const struct known_section *row = &known_sections[FAMILY_COUNT];
    size_t length = strnlen(name, LONGER_THAN_KNOWN_NAMES);
    while (row->role != ROLE_CONTENTS && !row_matches(row, name, length))
        row++;
    return row->role;
}
