/* Finds an output section's zone from its flags, type and name. */
#include "layout/order/zones.h"

enum zone zone_of(const struct program *program, const struct output_section *output)
{
    bool is_zeros = output->type == SHT_NOBITS;
    bool is_writable = output->flags & SHF_WRITE;
    if (!(output->flags & SHF_ALLOC))
        return ZONE_UNALLOCATED;
    if (output->beyond == BEYOND_END)
        return ZONE_APART;
    /* An empty section has no flags to go by, but INSERT may still name it. */
    if (output->omitted && usual_zone(output->known))
        return usual_zone(output->known);
    if (output->flags & SHF_TLS)
        return is_zeros ? ZONE_TBSS : ZONE_TDATA;
    if (output->flags & program->target->large_section_flag)
        return is_zeros ? ZONE_LARGE_BSS : is_writable ? ZONE_LARGE_DATA : ZONE_LARGE_READ_ONLY;
    if (is_writable) {
        bool binds_early = program->options->bind_now && text_equals(output->name, ".got.plt");
        if (binds_early || output->known->writable.zone == ZONE_RELRO)
            return ZONE_RELRO;
        return is_zeros ? ZONE_BSS : ZONE_DATA;
    }
    if (output->flags & SHF_EXECINSTR)
        return ZONE_CODE;
    if (output->type == SHT_NOTE)
        return ZONE_NOTES;
    enum zone named = output->known->read_only.zone;
    /* A library's own .interp is ordinary data. In front, its alignment could leave a gap after the headers,
     * which objcopy cannot reproduce. */
    if (named == ZONE_INTERPRETER && program->options->kind == OUTPUT_SHARED)
        return ZONE_READ_ONLY;
    return named == ZONE_INTERPRETER || named == ZONE_LOADER_TABLES ? named : ZONE_READ_ONLY;
}
