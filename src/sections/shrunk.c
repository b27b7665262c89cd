/* Maps offsets and copies bytes in code that linker relaxation has shortened. */
#include "sections/shrunk.h"

#include "base/search.h"

const struct candidate_site *find_site(const struct shrunk_section *shrunk, uint32_t relocation)
{
    const struct candidate_site *sites = shrunk->sites;
    size_t found = FIRST_NOT_BEFORE(i, 0, shrunk->count, sites[i].relocation < relocation);
    return found < shrunk->count && sites[found].relocation == relocation ? &sites[found] : NULL;
}

const struct howto *rewrite_site(const struct target *target, const struct shrunk_section *shrunk,
                                 const struct candidate_site *site, const struct howto *howto, uint8_t *bytes)
{
    const struct short_form *form = chosen_form(site);
    if (site->forms && !form)
        return howto;
    if (bytes && !form)
        target->shrinking->write_no_ops(bytes + site->offset,
                                        shrunk->deletions[site - shrunk->sites].offset - site->offset);
    else if (bytes && form->rewrite)
        form->rewrite(bytes + site->offset);
    return form && form->kept ? form->howto : howto_of(target, 0);
}

void copy_remaining_bytes(const struct shrunk_section *shrunk, const uint8_t *from, uint8_t *to)
{
    uint32_t start = 0;
    for (size_t i = 0; i < shrunk->count; i++) {
        struct deletion deletion = shrunk->deletions[i];
        uint32_t removed = deletion.total - removed_before(shrunk, i);
        if (removed) {
            to = mempcpy(to, from + start, deletion.offset - start);
            start = deletion.offset + removed;
        }
    }
    memcpy(to, from + start, shrunk->input_size - start);
}
