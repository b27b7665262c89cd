#include "relink/incremental/update/headers.h"

#include "layout/outputs.h"
#include "output/build_id.h"
#include "relink/incremental/rules/synthetic_sections.h"
#include "relink/incremental/update/room.h"
#include "synthetic/notes.h"

static void patch_file_header(const struct round *round, uint64_t sections_offset)
{
    const struct link *link = &round->link;
    const struct elf_format *format = link->program.target->format;
    struct elf_header header = *round->update->old.header;
    header.machine = link->processor.machine;
    header.flags = link->processor.flags;
    header.entry = link->layout.entry;
    header.sections_offset = sections_offset;
    header.section_count = round->update->old.section_count;
    if (link->symbol_table.has_gnu_extensions || link->dynamic_symbols.has_gnu_extensions)
        header.identity[EI_OSABI] = ELFOSABI_GNU;
    uint8_t bytes[sizeof header];
    write_record(&format->header, bytes, &header);
    patch_bytes(&round->update->output, 0, bytes, format->header.size);
}

/* Only PT_DYNAMIC, PT_GNU_EH_FRAME and a library's PT_TLS change. The other segments include the slack. */
static void patch_segments(const struct round *round)
{
    const struct elf_file *old = &round->update->old;
    const struct layout *layout = &round->link.layout;
    const struct record_form *form = &old->format->segment;
    bool lacks_tls_segment = layout->tls.type == PT_TLS;
    for (uint32_t i = 0; i < old->header->segment_count; i++) {
        uint64_t offset = old->header->segments_offset + i * form->size;
        struct elf_segment segment = *(const struct elf_segment *)read_records(form, old->bytes + offset, 1);
        enum synthetic_section table = table_of_segment(&segment);
        if (table != SYNTHETIC_SECTION_COUNT && synthetic_size(layout, table))
            segment.file_size = segment.memory_size = synthetic_size(layout, table);
        if (lacks_tls_segment && (segment.type == PT_TLS || segment.type == PT_NULL)) {
            segment = is_executable(round->link.options) ? segment : layout->tls;
            lacks_tls_segment = false;
        }
        uint8_t bytes[sizeof segment];
        write_record(form, bytes, &segment);
        patch_bytes(&round->update->output, offset, bytes, form->size);
    }
    if (lacks_tls_segment)
        give_up("the output has no TLS segment yet");
}

/* A header cannot go once it is there. Linkers reject a version table that has fewer entries than .dynsym, so
 * one that has become empty passes for plain data until it is needed again. */
static void retype_version_table(struct round *round, enum synthetic_section which, uint32_t type)
{
    uint32_t output = round->update->state.root.synthetic_places[which].output;
    if (!output)
        return;
    struct layout *layout = &round->link.layout;
    struct elf_section *header = &round->headers[output];
    header->type = header->size ? type : SHT_PROGBITS;
    writable_output(layout, output_of(layout, synthetic_id(which)))->type = header->type;
    if (header->size == 0)
        header->link = header->info = 0;
}

static void link_tables(struct round *round)
{
    struct link *link = &round->link;
    link_synthetic_sections(&link->layout, link->dynamic_symbols.version_definition_count,
                            link->dynamic_symbols.version_need_count);
    FOR_EACH(place, &link->layout.outputs) {
        const struct output_section *output = *place;
        /* The round has a .symtab of its own, after all the sections of the output. Links to the real one
         * stay. */
        uint32_t count = round->update->old.section_count;
        if (output->omitted || !output->link || output->index >= count)
            continue;
        struct elf_section *header = &round->headers[output->index];
        header->link = output->link->index < count ? output->link->index : header->link;
        header->info = output->info_section ? output->info_section->index : output->info;
        header->flags |= output->info_section ? SHF_INFO_LINK : 0;
    }
}

static void patch_section_names(struct round *round)
{
    const struct elf_file *old = &round->update->old;
    uint32_t output = old->header->names_section;
    resize_output(round, output, old->section_names.size);
    patch_bytes(&round->update->output, round->headers[output].offset, old->section_names.text,
                old->section_names.size);
}

static void patch_section_headers(const struct round *round, uint64_t offset)
{
    const struct elf_file *old = &round->update->old;
    size_t size = old->section_count * old->format->section.size;
    uint8_t *bytes = allocate(size);
    old->format->section.write(bytes, round->headers, old->section_count);
    patch_bytes(&round->update->output, offset, bytes, size);
}

/* A build id that is a hash becomes the hash of the old id and of the changed pages. */
static void patch_build_id(const struct round *round)
{
    const struct options *options = round->link.options;
    struct patched_file *file = &round->update->output;
    const struct place_record *place = &round->update->state.root.synthetic_places[SYNTHETIC_BUILD_ID];
    uint64_t offset = round->headers[place->output].offset + place->offset + BUILD_ID_OFFSET;
    numbered_page_vector pages = changed_pages(file);
    if (!place->output || pages.count == 0)
        return;
    if (!build_id_is_digest(options->build_id)) {
        patch_bytes(file, offset,
                    synthetic_section(&round->link.layout, SYNTHETIC_BUILD_ID)->contents + BUILD_ID_OFFSET,
                    build_id_size(options));
        return;
    }
    struct block_digest *digests = NEW_ARRAY(struct block_digest, pages.count + 1);
    for (size_t i = 0; i < pages.count; i++)
        digest_block(options->build_id, pages.items[i].number * PAGE, pages.items[i].bytes, PAGE,
                     &digests[i]);
    read_patched(file, offset, digests[pages.count].bytes, build_id_size(options));
    uint8_t id[sizeof digests->bytes];
    combine_digests(options->build_id, digests, pages.count + 1, id);
    patch_bytes(file, offset, id, build_id_size(options));
}

void patch_headers(struct round *round)
{
    retype_version_table(round, SYNTHETIC_SYMBOL_VERSIONS, SHT_GNU_versym);
    retype_version_table(round, SYNTHETIC_VERSION_NEEDS, SHT_GNU_verneed);
    link_tables(round);
    patch_section_names(round);
    uint64_t sections_offset = place_section_headers(round);
    patch_file_header(round, sections_offset);
    patch_segments(round);
    patch_section_headers(round, sections_offset);
    patch_build_id(round);
}
