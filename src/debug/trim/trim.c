#include "debug/trim/trim.h"

#include "base/scheduler.h"
#include "debug/compact/compact.h"
#include "debug/index/index.h"
#include "debug/names/names.h"
#include "debug/trim/line_units.h"
#include "sections/load.h"

struct trimmer {
    struct program *program;
    struct unit_rewriter *rewriters; /* By thread. */
};

/* gdb would prefer one object's .debug_names to the index, and would then see no other object. */
static bool is_replaced_by_index(const char *name)
{
    return text_equals(name, ".debug_gnu_pubnames") || text_equals(name, ".debug_gnu_pubtypes")
           || text_equals(name, ".debug_names");
}

/* These hold the offsets of DIEs, which compaction changes. */
static bool is_list_of_names(const char *name)
{
    return text_equals(name, ".debug_names") || text_equals(name, ".debug_pubnames")
           || text_equals(name, ".debug_pubtypes");
}

/* Tables that only speed up searches. gdb makes its own, and refuses a .debug_names that is concatenated. */
static bool is_search_table(const char *name)
{
    return is_replaced_by_index(name) || is_list_of_names(name) || text_equals(name, ".debug_aranges");
}

/* .debug_frame is kept too, because a backtrace may need it to find the addresses in the first place. */
static bool serves_lines(const struct input_section *section)
{
    return section->family == FAMILY_DEBUG_LINE || section->family == FAMILY_DEBUG_LINE_STR
           || section->family == FAMILY_DEBUG_FRAME;
}

static void drop_section(struct linked_object *object, struct input_section *section)
{
    if (section->kind == SECTION_MERGED)
        object->merged_bytes -= section->size;
    section->kind = SECTION_UNUSED;
}

static void trim_object(void *context, size_t rank)
{
    const struct trimmer *trimmer = context;
    struct program *program = trimmer->program;
    const struct debug_options *options = &program->options->debug;
    struct linked_object *object = &WRITABLE(program->objects.items)[rank];
    if (!is_compiled_object(object))
        return;
    bool *is_needed = NULL;
    if (options->only_lines) {
        struct unit_rewriter *rewriter = &trimmer->rewriters[thread_number()];
        is_needed = NEW_ARRAY(bool, object->end_section - object->first_section);
        rewrite_units(rewriter, program, object, is_needed);
        if (warn_of_damage(&rewriter->reader.file, "it is kept whole"))
            return;
    }
    for (uint32_t id = object->first_section; id < object->end_section; id++) {
        struct input_section *section = &WRITABLE(program->sections)[id];
        const char *name = is_allocated(section) ? "" : section_name(object, section);
        if (!starts_with(name, ".debug_"))
            continue;
        if ((is_needed && !is_needed[id - object->first_section] && !serves_lines(section))
            || (options->only_for_gdb && is_search_table(name))
            || (wants_gdb_index(program->options) && is_replaced_by_index(name))
            || (wants_compaction(program->options) && is_list_of_names(name))
            || (wants_name_index(program->options) && section->family == FAMILY_DEBUG_NAMES))
            drop_section(object, section);
    }
}

void trim_debug_information(struct program *program)
{
    const struct options *options = program->options;
    bool trims = options->debug.only_lines || options->debug.only_for_gdb || wants_gdb_index(options)
                 || wants_name_index(options) || wants_compaction(options);
    if (!trims || options->strip != STRIP_NOTHING)
        return;
    struct trimmer trimmer = { program, NEW_ARRAY(struct unit_rewriter, scheduler_thread_count()) };
    parallel_for(program->objects.count, trim_object, &trimmer);
}
