/* Compaction is a small link of its own, whose input is the debug information of the plain link. Each step
 * works on all objects in parallel:
 *
 *     linked.c       relocates the debug sections into memory, and notes which addresses are dead
 *     graph.c        parses the DIEs into a graph of nodes (see model.h)
 *     liveness.c     marks the nodes that live code and data lead to
 *     identity.c     finds which of those are equal, with help from class_constants.c
 *     rivals.c       finds names that mean different things in different units
 *     placement.c    moves the nodes that units have in common into shared units
 *     write_units.c  writes the units, with their lists and line tables, as fragments
 *     assemble.c     lines the fragments up, and drops unused strings
 *
 * All that could go wrong is found while parsing. An object with anything that is not understood takes no
 * further part: its sections are carried over whole, and only their offsets into each other change. */
#include "debug/compact/compact.h"

#include "base/scheduler.h"
#include "debug/compact/assemble.h"
#include "debug/compact/class_constants.h"
#include "debug/compact/graph.h"
#include "debug/compact/identity.h"
#include "debug/compact/liveness.h"
#include "debug/compact/placement.h"
#include "debug/compact/rivals.h"
#include "debug/compact/units.h"
#include "debug/compact/write_units.h"

/* The state of one thread. */
struct compactor {
    struct unit_reader units;
    struct graph_reader graph;
    struct unit_writer writer;
    struct scratch relocations;
};

struct compaction_job {
    struct compaction *compaction;
    struct compactor *threads;
};

static void read_object_units(void *context, size_t rank)
{
    const struct compaction_job *job = context;
    struct unit_reader *reader = &job->threads[thread_number()].units;
    if (!job->compaction->dwarf.objects[rank].contributions.count)
        return;
    job->compaction->objects[rank].is_compacted = read_units(job->compaction, rank, reader);
    warn_of_damage(&reader->file, "it is kept whole");
    if (job->compaction->objects[rank].is_compacted)
        job->compaction->dwarf.objects[rank].detail = find_detail(&job->compaction->objects[rank]);
}

static void number_units(struct compaction *compaction)
{
    for (size_t rank = 0; rank < compaction->object_count; rank++) {
        FOR_EACH(unit, &compaction->objects[rank].units) {
            unit->number = compaction->units.count;
            PUSH(&compaction->units, unit);
        }
    }
}

static void read_object_graph(void *context, size_t rank)
{
    const struct compaction_job *job = context;
    struct compaction *compaction = job->compaction;
    struct source_object *object = &compaction->objects[rank];
    for (size_t i = 0; object->is_compacted && i < object->units.count; i++)
        object->units.items[i].base_fate = find_base_fate(&object->units.items[i]);
    object->is_compacted =
        object->is_compacted
        && read_graph(object, &compaction->dwarf.objects[rank], &job->threads[thread_number()].graph)
        && sift_address_tables(compaction, rank);
    if (object->is_compacted)
        return;
    if (may_declare_types(compaction, rank))
        compaction->has_unread_types = true;
    *object = (struct source_object){ .nodes = NEW(struct node) };
}

/* A compacted object keeps its macros. Strings are kept by use, and not by object. */
static bool is_carried(const struct source_object *object, enum dwarf_kind kind)
{
    return is_rewritten(kind) && kind != DWARF_STR && (!object->is_compacted || kind == DWARF_MACRO);
}

static void write_object(void *context, size_t rank)
{
    const struct compaction_job *job = context;
    const struct linked_dwarf *dwarf = &job->compaction->dwarf;
    struct source_object *object = &job->compaction->objects[rank];
    struct compactor *thread = &job->threads[thread_number()];
    thread->writer.compaction = job->compaction;
    thread->writer.big_endian = dwarf->big_endian;
    write_units(&thread->writer, object);
    FOR_EACH(contribution, &dwarf->objects[rank].contributions) {
        if (is_carried(object, contribution->kind))
            PUSH(&object->fragments, carry_over(dwarf, contribution, &thread->relocations));
    }
}

const struct compaction *compact_debug_information(struct layout *layout, struct section_renderer renderer)
{
    struct compaction *compaction = NEW(struct compaction);
    if (layout->raw_image || !render_linked_dwarf(&compaction->dwarf, layout, renderer))
        return NULL;
    compaction->object_count = layout->program->objects.count;
    compaction->objects = NEW_ARRAY(struct source_object, compaction->object_count);
    struct compaction_job job = { compaction, NEW_ARRAY(struct compactor, scheduler_thread_count()) };
    parallel_for(compaction->object_count, read_object_units, &job);
    number_units(compaction);
    reconsider_duplicates(&compaction->dwarf);
    parallel_for(compaction->object_count, read_object_graph, &job);
    find_live_nodes(compaction);
    compare_class_constants(compaction);
    find_compaction_owners(compaction);
    find_rivals(compaction);
    place_nodes(compaction);
    parallel_for(compaction->object_count, write_object, &job);
    assemble_sections(compaction, layout);
    return compaction;
}
