#include "output/compaction.h"

#include "debug/compact/compact.h"
#include "debug/index/index.h"
#include "debug/names/names.h"
#include "output/render.h"

static void render_debug_section(const void *relocator, uint32_t id, uint8_t *to)
{
    render_section(relocator, id, to);
}

void compact_debug_sections(const struct relocator *relocator, struct layout *layout, struct headers *headers)
{
    const struct compaction *compaction =
        compact_debug_information(layout, (struct section_renderer){ render_debug_section, relocator });
    remove_section_names(layout);
    plan_gdb_index(layout, compaction, false);
    append_name_index(layout, compaction);
    plan_headers(headers, layout, headers->processor, headers->has_gnu_extensions);
    pack_unloaded_sections(layout);
}
