/* The default order of output sections. It is GNU ld's, which some programs and tools have come to expect. */
#include "base/sort.h"
#include "layout/members.h"
#include "layout/segments.h"

enum zone {
    ZONE_INTERPRETER,
    ZONE_NOTES,
    ZONE_LOADER_TABLES,
    ZONE_CODE,
    ZONE_READ_ONLY,
    ZONE_TLS_DATA,
    ZONE_TLS_ZEROS,
    ZONE_RELRO,
    ZONE_DATA,
    ZONE_ZEROS,
    /* Last, so that they do not push the rest out of reach of 32-bit offsets. */
    ZONE_LARGE_ZEROS,
    ZONE_LARGE_READ_ONLY,
    ZONE_LARGE_DATA,
    ZONE_UNALLOCATED,
    ZONE_COUNT,
};

/* The order within each zone. "*" stands for all other names, in the order in which they were met. */
static const char *const *const zone_names[ZONE_COUNT] = {
    [ZONE_NOTES] = (const char *const[]){ ".note.gnu.property", ".note.gnu.build-id", "*", NULL },
    [ZONE_LOADER_TABLES] =
        (const char *const[]){ ".hash", ".gnu.hash", ".dynsym", ".dynstr", ".gnu.version", ".gnu.version_d",
                               ".gnu.version_r", ".rela.dyn", ".rel.dyn", ".rela.plt", ".rel.plt",
                               ".rela.iplt", ".rel.iplt", ".relr.dyn", NULL },
    [ZONE_CODE] = (const char *const[]){ ".init", ".plt", ".plt.sec", ".text", "*", ".fini", NULL },
    [ZONE_READ_ONLY] =
        (const char *const[]){ ".rodata", "*", ".eh_frame_hdr", ".eh_frame", ".gcc_except_table", NULL },
    [ZONE_RELRO] = (const char *const[]){ ".eh_frame", ".gcc_except_table", ".preinit_array", ".init_array",
                                          ".fini_array", ".ctors", ".dtors", ".jcr", ".data.rel.ro",
                                          ".bss.rel.ro", ".dynamic", ".got", NULL },
    [ZONE_DATA] = (const char *const[]){ ".got.plt", ".plt", ".data", "*", NULL },
    [ZONE_ZEROS] = (const char *const[]){ ".bss", "*", NULL },
};

static int position_in_zone(enum zone zone, const char *name)
{
    for (int i = 0; zone_names[zone] && zone_names[zone][i]; i++) {
        if (text_equals(zone_names[zone][i], name))
            return i;
    }
    return -1;
}

static enum zone zone_of(const struct program *program, const struct output_section *output)
{
    bool is_zeros = output->type == SHT_NOBITS;
    bool is_writable = output->flags & SHF_WRITE;
    if (!(output->flags & SHF_ALLOC))
        return ZONE_UNALLOCATED;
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

static uint64_t rank_output(const struct program *program, struct output_section *output)
{
    if (program->options->kind == OUTPUT_RELOCATABLE)
        return output->members[0];
    enum zone zone = zone_of(program, output);
    output->is_relro = zone >= ZONE_TLS_DATA && zone <= ZONE_RELRO && program->options->relro;
    if (zone == ZONE_TLS_DATA || zone == ZONE_TLS_ZEROS)
        output->flags |= SHF_WRITE;
    /* Zeros can be left out of the file only at the end of a writable segment. */
    if (output->type == SHT_NOBITS && (zone == ZONE_RELRO || zone < ZONE_TLS_DATA))
        output->type = SHT_PROGBITS;
    int position = position_in_zone(zone, output->name);
    return (uint64_t)zone << 8 | (uint8_t)(position >= 0 ? position : position_in_zone(zone, "*"));
}

static void order_outputs(struct layout *layout)
{
    struct output_section **unordered =
        copy_of(layout->outputs.items, layout->outputs.count * sizeof(void *));
    struct keyed *order = NEW_ARRAY(struct keyed, layout->outputs.count);
    size_t count = 0;
    for (size_t i = 0; i < layout->outputs.count; i++) {
        if (unordered[i]->member_count)
            order[count++] = (struct keyed){ rank_output(layout->program, unordered[i]), i };
    }
    order = sort_by_key(order, count);
    for (size_t i = 0; i < count; i++)
        layout->outputs.items[i] = unordered[order[i].value];
    layout->outputs.count = count;
}

static void number_outputs(struct layout *layout)
{
    layout->header_count = 1 + layout->group_count;
    FOR_EACH(place, &layout->outputs) {
        struct output_section *output = *place;
        output->index = output->omitted ? MAX(layout->header_count - 1, 1) : layout->header_count++;
        void **named = string_map_slot(&layout->outputs_by_name, output->name, strlen(output->name));
        *named = *named ? *named : output;
    }
}

void arrange_sections(struct layout *layout)
{
    gather_members(layout);
    order_outputs(layout);
    number_outputs(layout);
    FOR_EACH(start, &layout->program->options->section_starts) {
        struct output_section *output = find_output(layout, start->name);
        if (output)
            output->fixed_address = (struct optional_number){ true, start->address };
    }
    if (layout->program->options->kind != OUTPUT_RELOCATABLE)
        plan_segments(layout);
}
