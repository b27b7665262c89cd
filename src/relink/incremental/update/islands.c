#include "relink/incremental/update/islands.h"

#include "relink/incremental/update/placement.h"
#include "relocate/adjust/patches.h"
#include "relocate/adjust/thunks.h"

static void place_island(struct round *round, const struct output_section *output, struct island *island)
{
    island->address =
        output->address + find_place(round, output->index, NULL, island->size, island->alignment).offset;
}

void place_new_islands(struct round *round)
{
    struct layout *layout = &round->link.layout;
    patch_vector patches = find_missing_patches(layout, true);
    FOR_EACH(patch, &patches) {
        struct output_section *output = writable_output(layout, output_of(layout, patch->section));
        if (output->islands.count == 0)
            PUSH(&output->islands, NEW(struct island));
        patch->stub = add_stub(output->islands.items[0], patch->erratum->patch);
    }
    adopt_patches(layout, &patches, &round->link.program);
    FOR_EACH(output, &layout->outputs) {
        FOR_EACH(island, &(*output)->islands)
            place_island(round, *output, *island);
    }
}

void place_new_thunks(struct round *round)
{
    struct link *link = &round->link;
    struct layout *layout = &link->layout;
    if (!link->program.target->interwork)
        return;
    struct island *islands = NEW_ARRAY(struct island, layout->header_count);
    for (uint32_t index = 0; index < round->update->old.section_count; index++)
        islands[index].address = round->headers[index].address + round->outputs[index].end;
    add_thunks_to(islands, &(struct placement){ .program = &link->program,
                                                .layout = layout,
                                                .slots = &link->slots,
                                                .rules = &link->scanner.rules });
    FOR_EACH(output, &layout->outputs) {
        struct island *island = &islands[(*output)->index];
        if ((*output)->omitted || !island->size)
            continue;
        place_island(round, *output, island);
        PUSH(&writable_output(layout, *output)->islands, island);
    }
}
