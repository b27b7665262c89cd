/* Garbage collection (--gc-sections) marks each section that can be reached from a GC root. The roots are the
 * entry point, the exported symbols, the symbols that options and scripts name, and sections such as
 * .init_array that are used without being referred to. A live section keeps alive the targets of its
 * relocations, whatever its FDEs and their CIEs refer to, its SHF_LINK_ORDER dependents, and the rest of its
 * section (COMDAT) group.
 *
 *     _start calls main     main calls f     unused calls f and g
 *
 * With each function in its own section, the walk marks _start, main and f. Nothing reaches `unused`, so its
 * relocations are never read, and both it and g are left out.
 *
 * Each task walks from one object's roots with a stack of its own, and gives half of that stack to another
 * task when a thread is idle. After a while it leaves both halves to new tasks, so that no task is long.
 * Marks are set atomically, so only one thread traces each section. The order of the walk varies, but the set
 * of marked sections does not. */
#include "prune/gc.h"

#include "base/output_file.h"
#include "base/scheduler.h"
#include "script/visit_symbols.h"
#include "sections/frames.h"
#include "sections/known_sections.h"
#include "sections/load.h"
#include "sections/relocations.h"
#include "symbols/internal.h"

enum {
    BATCH_SIZE = 16,
    SMALLEST_STACK_TO_SHARE = 32,
    SECTIONS_PER_TASK = 512,
    SECTIONS_PER_WALK = 512,
    RELOCATIONS_PER_TASK = 8192,
};

/* The state of one thread's walk. */
struct walker {
    const struct program *program;
    atomic_uchar *marks;
    id_vector stack;
    struct scratch relocations[BATCH_SIZE];
    struct keeper cause;    /* Why the sections that are being marked now are live. */
    struct keeper *keepers; /* NULL except in find_keepers. */
    char separation[CACHE_LINE];
};

struct collector {
    const struct program *program;
    struct liveness *liveness;
    struct section_visitor visitor;
    struct walker *walkers;
    /* By anchor: whether the sections between a __start_ and a __stop_ symbol are marked already. */
    atomic_bool *enclosure_marked;
    struct task_group tasks;
};

struct shared_work {
    struct collector *collector;
    const unsigned *sections;
};

struct shared_batch {
    struct collector *collector;
    struct live_relocations batch;
};

static inline void mark(struct walker *walker, uint32_t section, const struct symbol *through)
{
    if (atomic_load_explicit(&walker->marks[section], memory_order_relaxed)
        || atomic_exchange_explicit(&walker->marks[section], 1, memory_order_relaxed))
        return;
    PUSH(&walker->stack, section);
    if (UNLIKELY(walker->keepers))
        walker->keepers[section] = (struct keeper){ walker->cause.how, walker->cause.section, through };
}

static void mark_byte(const struct merged_section *merged, uint64_t offset)
{
    if (!merged->used_bytes)
        return;
    offset = MIN(offset, merged->input_size - 1);
    atomic_uint *word = &merged->used_bytes[offset / 32];
    if (!(atomic_load_explicit(word, memory_order_relaxed) & 1U << offset % 32))
        atomic_fetch_or_explicit(word, 1U << offset % 32, memory_order_relaxed);
}

static void mark_whole(struct walker *walker, uint32_t id, const struct symbol *through)
{
    const struct input_section *section = &walker->program->sections[id];
    if (section->kind == SECTION_UNUSED)
        return;
    if (section->kind == SECTION_MERGED && section->merged->used_bytes) {
        for (size_t i = 0; i <= section->merged->input_size / 32; i++)
            section->merged->used_bytes[i] = UINT32_MAX;
    }
    mark(walker, id, through);
}

/* A symbol in a merged section keeps only its own piece. __start_NAME keeps all sections called NAME. */
static void mark_unusual(struct collector *collector, struct walker *walker, const struct symbol *symbol,
                         int64_t addend)
{
    const struct program *program = walker->program;
    if (symbol->flags & SYMBOL_MERGED) {
        mark_byte(program->sections[symbol->section].merged, choose_offset(program, symbol, addend).offset);
    } else if (!program->options->start_stop_gc
               && !atomic_exchange(&collector->enclosure_marked[symbol->index], true)) {
        FOR_EACH(id, &program->anchors.items[symbol->index].enclosed)
            mark_whole(walker, *id, symbol);
    }
}

static inline void mark_symbol(struct collector *collector, struct walker *walker,
                               const struct symbol *symbol, int64_t addend)
{
    if (UNLIKELY(symbol->flags & (SYMBOL_MERGED | SYMBOL_ENCLOSING)))
        mark_unusual(collector, walker, symbol, addend);
    mark(walker, symbol->section, symbol);
}

static void follow(struct collector *collector, struct walker *walker, const struct object *object,
                   const struct elf_relocation *relocations, size_t count)
{
    const struct symbol *symbols = walker->program->symbols;
    const uint32_t *ids = object->symbol_ids;
    for (size_t i = 0; i < count; i++)
        mark_symbol(collector, walker, &symbols[ids[relocation_symbol(&relocations[i])]],
                    relocations[i].addend);
}

/* Through its FDE and CIE, a function keeps its exception table (LSDA) and personality routine alive. */
static inline void follow_fde(struct collector *collector, struct walker *walker,
                              const struct linked_object *object, const struct frame_record *fde)
{
    const struct input_section *sections = walker->program->sections;
    const struct frame_record *cie = &object->frames.items[fde->cie];
    uint32_t skipped = !has_fixed_address(fde);
    if (fde->relocation_count > skipped)
        follow(collector, walker, object->source, frame_relocations(sections, fde) + skipped,
               fde->relocation_count - skipped);
    if (cie->relocation_count)
        follow(collector, walker, object->source, frame_relocations(sections, cie), cie->relocation_count);
}

static void follow_frames(struct collector *collector, struct walker *walker,
                          const struct input_section *section)
{
    const struct linked_object *object = object_of(walker->program, section);
    for (uint32_t next = section->first_frame; next; next = object->frames.items[next - 1].next_for_function)
        follow_fde(collector, walker, object, &object->frames.items[next - 1]);
}

/* Some FDEs are on no section's chain, because their function is in another object or at a fixed address.
 * What they refer to is always kept. */
static void follow_foreign_frames(struct collector *collector, struct walker *walker,
                                  const struct input_section *section)
{
    const struct linked_object *object = object_of(walker->program, section);
    const struct frame_record *records = object->frames.items + section->frames->first_record;
    for (uint32_t i = 0; i < section->frames->record_count; i++) {
        if (records[i].is_foreign || has_fixed_address(&records[i]))
            follow_fde(collector, walker, object, &records[i]);
    }
}

/* Gives the batch its items, and starts to load their symbols. It is left empty if one has no symbol. */
static void load_batch(const struct program *program, struct live_relocations *batch, struct scratch *scratch)
{
    const struct input_section *section = &program->sections[batch->section];
    const struct linked_object *object = object_of(program, section);
    const struct symbol_table *table = &object->source->table;
    if (section->relocation_encoding == RELOCATIONS_IN_HOST_FORM) {
        batch->items = (const struct elf_relocation *)section->relocations + batch->first;
    } else {
        struct elf_relocation *decoded = scratch_reserve(scratch, batch->count * sizeof *decoded);
        decode_records(section, program->target, batch->first, batch->count, decoded);
        prefetch_implicit_addends(section, program->target, decoded, batch->count, table->first_global);
        batch->items = decoded;
    }
    const uint32_t *ids = object->source->symbol_ids;
    for (const struct elf_relocation *next = batch->items; next < batch->items + batch->count; next++) {
        if (UNLIKELY(relocation_symbol(next) >= table->count)) {
            report_bad_symbol_index(object, section, next);
            batch->count = 0;
            return;
        }
        __builtin_prefetch((const char *)next + LOOK_AHEAD / 2);
        __builtin_prefetch(&program->symbols[ids[relocation_symbol(next)]]);
    }
}

static void visit_batch(struct collector *collector, struct walker *walker,
                        const struct live_relocations *batch)
{
    const struct program *program = walker->program;
    if (batch->count == 0)
        return;
    const struct input_section *section = &program->sections[batch->section];
    const struct object *object = object_of(program, section)->source;
    if (section->relocation_encoding != RELOCATIONS_IN_HOST_FORM)
        read_implicit_addends(section, program->target, (struct elf_relocation *)batch->items, batch->count,
                              object->table.first_global);
    if (program->options->gc_sections)
        follow(collector, walker, object, batch->items, batch->count);
    collector->visitor.visit(collector->visitor.context, batch);
}

static void walk(struct collector *collector, struct walker *walker);

static void visit_shared_batch(void *context, size_t unused)
{
    (void)unused;
    struct shared_batch *work = context;
    struct walker *walker = &work->collector->walkers[thread_number()];
    load_batch(walker->program, &work->batch, walker->relocations);
    visit_batch(work->collector, walker, &work->batch);
    walk(work->collector, walker);
}

static void share_batches(struct collector *collector, uint32_t id)
{
    const struct input_section *section = &collector->program->sections[id];
    for (uint32_t first = 0, end; first < section->relocation_count; first = end) {
        end = end_of_sequence(section, collector->program->target, first + RELOCATIONS_PER_TASK);
        struct shared_batch *work = NEW(struct shared_batch);
        *work = (struct shared_batch){ collector, { id, first, end - first, NULL } };
        spawn(&collector->tasks, visit_shared_batch, work, 0);
    }
}

/* Whether the section's relocations keep their targets alive. Debug information only describes the program,
 * and must not keep code. So a section that is not loaded does so only if it is wanted for its own sake. */
static bool needs_its_targets(const struct program *program, const struct input_section *section)
{
    if (is_allocated(section))
        return true;
    const struct linked_object *object = object_of(program, section);
    if (!is_unloaded_payload(object, section))
        return false;
    if (!program->options->gc_sections || (section->flags & SHF_GNU_RETAIN))
        return true;
    const struct elf_section *header = section_header(object, section);
    return header->type == SHT_NOTE && !(header->flags & SHF_GROUP);
}

/* Returns the relocations that are left for this thread to visit. */
static struct live_relocations load_relocations(struct collector *collector, const struct walker *walker,
                                                uint32_t id, struct scratch *scratch)
{
    const struct input_section *section = &walker->program->sections[id];
    struct live_relocations batch = { .section = id };
    if (section->kind != SECTION_PLAIN || !section->relocation_count
        || !needs_its_targets(walker->program, section))
        return batch;
    if (UNLIKELY(section->relocation_count > RELOCATIONS_PER_TASK) && !walker->keepers) {
        share_batches(collector, id);
        return batch;
    }
    batch.count = section->relocation_count;
    load_batch(walker->program, &batch, scratch);
    return batch;
}

static void trace(struct collector *collector, struct walker *walker, const struct live_relocations *batch)
{
    const struct program *program = walker->program;
    uint32_t id = batch->section;
    const struct input_section *section = &program->sections[id];
    walker->cause = (struct keeper){ KEPT_BY_RELOCATION, id, NULL };
    visit_batch(collector, walker, batch);
    walker->cause.how = KEPT_FOR_UNWINDING;
    if (section->kind == SECTION_PLAIN && section->first_frame)
        follow_frames(collector, walker, section);
    else if (section->kind == SECTION_FRAMES && section->frames->has_foreign_records)
        follow_foreign_frames(collector, walker, section);
    walker->cause.how = KEPT_AS_DEPENDENT;
    for (uint32_t next = section->first_dependent; next; next = program->sections[next].next_dependent)
        mark_whole(walker, next, NULL);
    uint32_t partner = section->next_in_group;
    while (partner && partner != id && program->sections[partner].kind == SECTION_UNUSED)
        partner = program->sections[partner].next_in_group;
    walker->cause.how = KEPT_WITH_GROUP;
    mark(walker, partner, NULL);
}

static void continue_walk(void *context, size_t count);

/* Moves `count` sections from the stack to a new task. */
static void share(struct collector *collector, struct walker *walker, size_t count)
{
    walker->stack.count -= count;
    struct shared_work *work = NEW(struct shared_work);
    *work = (struct shared_work){ collector, copy_of(walker->stack.items + walker->stack.count,
                                                     count * sizeof(unsigned)) };
    spawn(&collector->tasks, continue_walk, work, count);
}

/* Empties the stack. Its sections are scattered in memory, so we prefetch a batch before tracing it. */
static void walk(struct collector *collector, struct walker *walker)
{
    const struct input_section *sections = walker->program->sections;
    for (size_t traced = 0; walker->stack.count;) {
        bool has_done_enough = traced >= SECTIONS_PER_WALK;
        if (walker->stack.count >= SMALLEST_STACK_TO_SHARE && (has_done_enough || threads_are_idle())) {
            share(collector, walker, walker->stack.count / 2);
            if (has_done_enough)
                share(collector, walker, walker->stack.count);
        }
        uint32_t batch[BATCH_SIZE];
        size_t count = MIN(walker->stack.count, BATCH_SIZE);
        for (size_t i = 0; i < count; i++) {
            batch[i] = walker->stack.items[--walker->stack.count];
            __builtin_prefetch(&sections[batch[i]]);
        }
        for (size_t i = 0; i < count; i++) {
            prefetch_relocation_records(&sections[batch[i]]);
            __builtin_prefetch(&sections[sections[batch[i]].first_dependent]);
        }
        struct live_relocations loaded[BATCH_SIZE];
        for (size_t i = 0; i < count; i++)
            loaded[i] = load_relocations(collector, walker, batch[i], &walker->relocations[i]);
        for (size_t i = 0; i < count; i++)
            trace(collector, walker, &loaded[i]);
        traced += count;
    }
}

static void continue_walk(void *context, size_t count)
{
    const struct shared_work *work = context;
    struct walker *walker = &work->collector->walkers[thread_number()];
    for (size_t i = 0; i < count; i++)
        PUSH(&walker->stack, work->sections[i]);
    walk(work->collector, walker);
}

static bool is_root(const struct target *target, const struct linked_object *object,
                    const struct input_section *section)
{
    if ((section->flags & SHF_GNU_RETAIN) || section->kind == SECTION_FRAMES
        || object->rank == INTERNAL_OBJECT)
        return true;
    if ((section->flags & SHF_LINK_ORDER) && section_header(object, section)->link)
        return false;
    if (!is_allocated(section) || section->family != FAMILY_NONE)
        return !is_allocated(section) || family_has(section->family, NAME_ALWAYS_KEPT);
    uint32_t type = section_header(object, section)->type;
    bool is_array = type == SHT_INIT_ARRAY || type == SHT_FINI_ARRAY || type == SHT_PREINIT_ARRAY;
    bool is_kept_by_name = row_named(target, section_name(object, section))->traits & NAME_ALWAYS_KEPT;
    return is_array || is_kept_by_name || (type == SHT_NOTE && !section->next_in_group);
}

static void mark_named(struct collector *collector, struct walker *walker, const char *name)
{
    if (name)
        mark_symbol(collector, walker, &walker->program->symbols[find_symbol(walker->program, name)], 0);
}

static void mark_script_use(void *context, const struct symbol_use *use)
{
    struct collector *collector = context;
    const struct program *program = collector->program;
    struct walker *walker = &collector->walkers[thread_number()];
    const struct symbol *symbol = &program->symbols[find_symbol(program, use->name)];
    if (symbol->strength == STRENGTH_LINKER)
        mark_symbol(collector, walker, &program->anchors.items[symbol->index].overridden, 0);
    if (!use->only_tested)
        mark_symbol(collector, walker, symbol, 0);
}

static void mark_command_line_roots(struct collector *collector, struct walker *walker)
{
    const struct program *program = collector->program;
    walker->cause.how = KEPT_AS_ENTRY;
    mark_named(collector, walker, entry_name(program));
    walker->cause.how = KEPT_BY_OPTION;
    mark_named(collector, walker, program->options->init);
    mark_named(collector, walker, program->options->fini);
    for (size_t i = 0; i < program->internal_ids.count; i++) {
        if (program->internal_symbols.items[i].section == SHN_UNDEF)
            mark_symbol(collector, walker, &program->symbols[program->internal_ids.items[i]], 0);
    }
    walker->cause.how = KEPT_BY_SCRIPT;
    visit_script_symbols(&program->inputs->script,
                         &(struct script_symbol_visitor){ NULL, mark_script_use, collector });
}

static void mark_roots(struct collector *collector, struct walker *walker, size_t rank)
{
    const struct program *program = collector->program;
    const struct linked_object *object = &program->objects.items[rank];
    if (rank == INTERNAL_OBJECT)
        mark_command_line_roots(collector, walker);
    walker->cause.how = KEPT_BY_KIND;
    for (uint32_t id = object->first_section; id < object->end_section; id++) {
        if (is_root(program->target, object, &program->sections[id]))
            mark_whole(walker, id, NULL);
    }
    walker->cause.how = KEPT_AS_EXPORT;
    FOR_EACH(index, &object->owned_globals) {
        const struct symbol *symbol = &program->symbols[object->source->symbol_ids[*index]];
        if ((symbol->flags & SYMBOL_EXPORTED)
            || (program->options->gc_keep_exported && !(symbol->flags & SYMBOL_LOCALIZED)))
            mark_symbol(collector, walker, symbol, 0);
    }
}

static void walk_from_roots(void *context, size_t rank)
{
    struct collector *collector = context;
    mark_roots(collector, &collector->walkers[thread_number()], rank);
    walk(collector, &collector->walkers[thread_number()]);
}

static void keep_range(void *context, size_t begin, size_t end)
{
    struct collector *collector = context;
    struct walker *walker = &collector->walkers[thread_number()];
    for (size_t id = begin; id < end; id++) {
        const struct input_section *section = &collector->program->sections[id];
        atomic_store_explicit(&walker->marks[id], section->kind != SECTION_UNUSED, memory_order_relaxed);
        struct live_relocations batch = load_relocations(collector, walker, id, walker->relocations);
        visit_batch(collector, walker, &batch);
    }
}

static void list_dead_sections(const struct program *program, const struct liveness *liveness)
{
    const char *file = program->options->gc_report_file;
    char_vector list = { 0 };
    for (uint32_t id = 1; id < program->section_count; id++) {
        const struct input_section *section = &program->sections[id];
        if (section->kind == SECTION_UNUSED || !section->size || is_live(liveness, id))
            continue;
        const char *line = format_text("removing unused section from '%s' in file '%s'",
                                       section_name(object_of(program, section), section),
                                       object_name(object_of(program, section)->source));
        if (file) {
            append_string(&list, line);
            list.items[list.count - 1] = '\n'; /* In place of the terminator. */
        } else {
            report(SEVERITY_NOTE, "%s", line);
        }
    }
    if (file)
        write_whole_file(text_equals(file, "-") ? "/dev/stdout" : file, list.items, list.count);
}

static struct collector create_collector(struct liveness *liveness, const struct program *program,
                                         struct section_visitor visitor)
{
    liveness->marks = NEW_ARRAY(atomic_uchar, program->section_count);
    struct collector collector = {
        .program = program,
        .liveness = liveness,
        .visitor = visitor,
        .walkers = NEW_ARRAY(struct walker, scheduler_thread_count()),
        .enclosure_marked = NEW_ARRAY(atomic_bool, program->anchors.count),
    };
    for (unsigned i = 0; i < scheduler_thread_count(); i++)
        collector.walkers[i] = (struct walker){ .program = program, .marks = liveness->marks };
    return collector;
}

void find_live_sections(struct liveness *liveness, const struct program *program,
                        struct section_visitor visitor)
{
    struct collector collector = create_collector(liveness, program, visitor);
    if (!program->options->gc_sections) {
        size_t grain = program->section_count / (16 * scheduler_thread_count()) + 1;
        parallel_for_ranges(program->section_count, MIN(grain, SECTIONS_PER_TASK), keep_range, &collector);
        wait_for(&collector.tasks);
        return;
    }
    if (program->options->kind == OUTPUT_RELOCATABLE && !entry_name(program)
        && program->internal_ids.count == 1 && !program->options->gc_keep_exported)
        fatal("-r with --gc-sections needs a root: give one with -e or -u");
    liveness->marks[0] = 1; /* A symbol without a section has section 0, which then needs no special case. */
    parallel_for(program->objects.count, walk_from_roots, &collector);
    wait_for(&collector.tasks);
    liveness->marks[0] = 0;
    if (program->options->print_gc_sections)
        list_dead_sections(program, liveness);
}

static void visit_nothing(void *context, const struct live_relocations *batch)
{
    (void)context, (void)batch;
}

const struct keeper *find_keepers(const struct program *program)
{
    struct liveness liveness;
    struct collector collector =
        create_collector(&liveness, program, (struct section_visitor){ visit_nothing, NULL });
    struct walker *walker = &collector.walkers[thread_number()];
    walker->keepers = NEW_ARRAY(struct keeper, program->section_count);
    walker->marks[0] = 1;
    for (size_t rank = 0; rank < program->objects.count; rank++)
        mark_roots(&collector, walker, rank);
    for (size_t next = 0; next < walker->stack.count; next++) {
        struct live_relocations batch =
            load_relocations(&collector, walker, walker->stack.items[next], walker->relocations);
        trace(&collector, walker, &batch);
    }
    return walker->keepers;
}
