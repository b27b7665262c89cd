#include "layout/zones.h"

/* The order within each zone. "*" stands for all other names, in the order in which they were met. */
static const char *const *const zone_names[ZONE_COUNT] = {
    [ZONE_NOTES] = (const char *const[]){ ".note.gnu.property", ".note.gnu.build-id", "*", NULL },
    [ZONE_LOADER_TABLES] =
        (const char *const[]){ ".hash", ".gnu.hash", ".dynsym", ".dynstr", ".gnu.version", ".gnu.version_d",
                               ".gnu.version_r", ".rela.dyn", ".rel.dyn", ".rela.plt", ".rel.plt",
                               ".rela.iplt", ".rel.iplt", ".relr.dyn", NULL },
    [ZONE_CODE] =
        (const char *const[]){ ".init", ".plt", ".plt.got", ".plt.sec", ".text.hot", ".text", ".text.startup",
                               ".text.exit", ".text.unlikely", "*", ".fini", NULL },
    [ZONE_READ_ONLY] =
        (const char *const[]){ ".rodata", "*", ".rodata1", ".eh_frame_hdr", ".eh_frame", ".sframe",
                               ".gcc_except_table", ".gnu_extab", ".exception_ranges", NULL },
    /* glibc protects its stdio tables by editing GNU ld's default script, which it cannot do with us. */
    [ZONE_RELRO] = (const char *const[]){ ".eh_frame", ".gcc_except_table", ".preinit_array", ".init_array",
                                          ".fini_array", ".ctors", ".dtors", ".jcr", ".data.rel.ro",
                                          "__libc_IO_vtables", ".bss.rel.ro", ".dynamic", ".got", NULL },
    [ZONE_DATA] = (const char *const[]){ ".got.plt", ".plt", ".data", "*", ".data1", NULL },
    [ZONE_ZEROS] = (const char *const[]){ ".bss", "*", NULL },
};

int position_in_zone(enum zone zone, const char *name)
{
    for (int i = 0; zone_names[zone] && zone_names[zone][i]; i++) {
        if (text_equals(zone_names[zone][i], name))
            return i;
    }
    return -1;
}

enum zone zone_by_name(const char *name)
{
    for (enum zone zone = 0; zone < ZONE_COUNT; zone++) {
        if (position_in_zone(zone, name) >= 0)
            return zone;
    }
    return ZONE_COUNT;
}

enum zone zone_of(const struct program *program, const struct output_section *output)
{
    bool is_zeros = output->type == SHT_NOBITS;
    bool is_writable = output->flags & SHF_WRITE;
    if (!(output->flags & SHF_ALLOC))
        return ZONE_UNALLOCATED;
    if (output->beyond == BEYOND_END)
        return ZONE_APART;
    /* An empty section has no flags to go by, but INSERT may still name it. */
    if (output->omitted && zone_by_name(output->name) != ZONE_COUNT)
        return zone_by_name(output->name);
    if (output->flags & SHF_TLS)
        return is_zeros ? ZONE_TLS_ZEROS : ZONE_TLS_DATA;
    if (output->flags & program->target->large_section_flag)
        return is_zeros ? ZONE_LARGE_ZEROS : is_writable ? ZONE_LARGE_DATA : ZONE_LARGE_READ_ONLY;
    if (is_writable) {
        bool binds_early = program->options->bind_now && text_equals(output->name, ".got.plt");
        if (binds_early || position_in_zone(ZONE_RELRO, output->name) >= 0)
            return ZONE_RELRO;
        return is_zeros ? ZONE_ZEROS : ZONE_DATA;
    }
    if (output->flags & SHF_EXECINSTR)
        return ZONE_CODE;
    if (output->type == SHT_NOTE)
        return ZONE_NOTES;
    if (text_equals(output->name, ".interp"))
        return ZONE_INTERPRETER;
    return position_in_zone(ZONE_LOADER_TABLES, output->name) >= 0 ? ZONE_LOADER_TABLES : ZONE_READ_ONLY;
}
