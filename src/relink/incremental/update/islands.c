#include "relink/incremental/update/islands.h"

#include "relink/incremental/update/placement.h"
#include "relocate/adjust/patches.h"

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
        FOR_EACH(island, &(*output)->islands) {
            struct place_record place =
                find_place(round, (*output)->index, NULL, (*island)->size, (*island)->alignment);
            (*island)->address = (*output)->address + place.offset;
        }
    }
}
