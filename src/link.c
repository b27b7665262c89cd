/* The phases of a link, in order. Each fills its own tables from those before it, which it sees as const.
 * Some also amend an earlier table, and then take it as a non-const argument. Mostly that is the program,
 * whose sections get their final sizes and, if they are synthetic, their contents. */
#include "link.h"

#include "base/clock.h"
#include "base/output_file.h"
#include "base/standard_streams.h"
#include "base/trace.h"
#include "debug/compact/compact.h"
#include "debug/index/index.h"
#include "debug/odr/check.h"
#include "debug/trim/trim.h"
#include "explain/duplicates.h"
#include "invariants.h"
#include "layout/addresses.h"
#include "layout/assign/assign.h"
#include "layout/assign/icf_groups.h"
#include "layout/default_script.h"
#include "layout/merge/merge.h"
#include "layout/order/arrange.h"
#include "layout/place/place.h"
#include "output/compaction.h"
#include "output/compress.h"
#include "output/stubs.h"
#include "output/write.h"
#include "plugin/plugins.h"
#include "prune/gc.h"
#include "prune/icf.h"
#include "prune/landing_pads.h"
#include "prune/zeros.h"
#include "read/open.h"
#include "read/read.h"
#include "relink/concurrent/pending.h"
#include "relink/incremental/record/full_link.h"
#include "relink/incremental/update/update.h"
#include "relocate/adjust/loop.h"
#include "relocate/adjust/stub_symbols.h"
#include "relocate/groups.h"
#include "relocate/scan.h"
#include "relocate/shortcuts.h"
#include "report/reports.h"
#include "report/reproducer.h"
#include "report/statistics.h"
#include "symbols/bind.h"
#include "symbols/kept_comdat.h"
#include "symbols/resolve.h"
#include "symbols/split_stack.h"
#include "synthetic/dynamic.h"
#include "synthetic/notes.h"
#include "synthetic/properties.h"
#include "synthetic/sframe.h"
#include "synthetic/symbol_table.h"
#include "synthetic/traps.h"

static void open_phase(struct link *link)
{
    struct head_start head_start = take_head_start();
    link->inputs.early = head_start.inputs;
    link->early_strings = head_start.strings;
    open_inputs(&link->inputs, link->options, start_plugins(link->options));
    if (link->options->prints_script && !replaces_default_layout(&link->inputs.script))
        print_default_script(link->options, link->inputs.target);
}

static void read_phase(struct link *link)
{
    read_inputs(&link->inputs);
}

static void resolve_phase(struct link *link)
{
    resolve_symbols(&link->program, &link->inputs, NULL);
}

static void compile_phase(struct link *link)
{
    struct inputs *inputs = run_plugins(&link->program);
    finish_plugins();
    if (inputs && !errors_reported())
        read_inputs(inputs);
    if (inputs && !errors_reported())
        resolve_symbols(&link->program, inputs, copy_of(&link->program, sizeof link->program));
    report_on_resolution(&link->program);
}

static void bind_phase(struct link *link)
{
    bind_symbols(&link->program);
    report_duplicate_symbols(&link->program);
}

static void create_phase(struct link *link)
{
    adjust_split_stack_functions(&link->program);
    trim_debug_information(&link->program);
    drop_stored_zeros(&link->program);
    create_synthetic_sections(&link->program);
    link->name_index = create_name_index_sections(&link->program);
    trap_missing_functions(&link->program);
}

static void assign_phase(struct link *link)
{
    assign_sections(&link->layout, &link->program);
}

static void scan_phase(struct link *link)
{
    find_live_sections(&link->liveness, &link->program, start_scan(&link->scanner, &link->program));
}

static void check_phase(struct link *link)
{
    report_on_liveness(&link->program);
    check_one_definition_rule(&link->program);
}

static void merge_phase(struct link *link)
{
    redirect_to_kept_groups(&link->program, link->is_updatable);
    link->layout.early_strings = link->early_strings;
    merge_sections(&link->layout, &link->liveness, &link->program);
}

static void fold_phase(struct link *link)
{
    fold_identical_sections(&link->liveness, &link->program, find_icf_groups(&link->layout));
}

static void unwind_phase(struct link *link)
{
    size_unwind_tables(&link->unwind, &link->layout, !link->is_updatable, &link->program);
    finish_scan(&link->scanner, &link->unwind);
    keep_overreached_sections_whole(&link->scanner.overreach, &link->program);
}

static void tables_phase(struct link *link)
{
    add_identity_notes(&link->layout, &link->program);
    merge_processor_needs(&link->processor, &link->program);
    allocate_slots(&link->slots, &link->layout, &link->scanner.requests,
                   merge_properties(&link->program, &link->scanner.requests), &link->program);
    complete_unwind_tables(&link->unwind, &link->slots, &link->program);
    plan_name_index(link->name_index, &link->layout, &link->program);
    merge_sframe_tables(&link->slots, &link->program);
    list_dynamic_symbols(&link->dynamic_symbols, &link->slots, &link->processor, &link->program);
    size_dynamic_relocations(&link->dynamic_relocations, &link->dynamic_symbols, &link->program);
    prepare_dynamic_section(&link->dynamic, &link->dynamic_symbols, &link->dynamic_relocations,
                            &link->program);
}

static void arrange_phase(struct link *link)
{
    remove_unused_landing_pads(&link->program, &link->liveness);
    link->layout.group_count = count_surviving_groups(&link->layout);
    arrange_sections(&link->layout, &link->program);
    size_dynamic_section(&link->dynamic, &link->program);
    /* Compaction plans the index itself, later. */
    if (!wants_compaction(link->options) && !plan_gdb_index(&link->layout, NULL, link->is_updatable)
        && link->is_updatable)
        link->obstacle_to_updates = "the gdb index has names that one object takes from another";
    plan_symbol_table(&link->symbol_table, &link->layout, &link->slots, &link->processor);
    plan_kept_relocations(&link->kept, &link->layout, &link->scanner.rules, &link->unwind,
                          &link->symbol_table);
    plan_headers(&link->headers, &link->layout, &link->processor,
                 link->symbol_table.has_gnu_extensions || link->dynamic_symbols.has_gnu_extensions);
    link_synthetic_sections(&link->layout, link->dynamic_symbols.version_definition_count,
                            link->dynamic_symbols.version_need_count);
}

static void place_phase(struct link *link)
{
    place_until_settled(&(struct placement){ &link->program, &link->layout, &link->slots,
                                             &link->dynamic_relocations, &link->scanner.rules });
    if (errors_reported())
        return;
    name_stubs(&link->layout, &link->symbol_table);
    resize_kept_relocations(&link->kept);
    conclude_placement(&link->layout);
    find_entry_point(&link->layout);
    sort_unwind_index(&link->unwind);
}

static void report_phase(struct link *link)
{
    write_reports(&(struct link_results){ &link->program, &link->layout, &link->slots, &link->unwind,
                                          &link->dynamic_symbols, &link->dynamic_relocations });
}

void prepare_relocator(struct link *link)
{
    link->relocator = (struct relocator){ &link->scanner.rules,
                                          &link->slots,
                                          &link->unwind,
                                          &link->kept,
                                          .scratches = NEW_ARRAY(struct relocator_scratch, MAX_THREADS),
                                          .jumps = list_jumps(&link->scanner.rules, &link->slots) };
}

static void compress_phase(struct link *link)
{
    prepare_relocator(link);
    if (wants_compaction(link->options))
        compact_debug_sections(&link->relocator, &link->layout, &link->headers);
    if (!errors_reported())
        compress_debug_sections(&link->relocator, &link->layout, &link->headers);
}

static void write_phase(struct link *link)
{
    render_stubs(&link->relocator);
    if (errors_reported())
        return;
    if (is_incremental(link))
        discard_old_state(link);
    if (is_updatable(link))
        write_for_updates(link);
    else
        link->written = write_output(&link->relocator, &link->headers, NULL);
}

static bool folds_code(const struct link *link)
{
    return link->options->icf != ICF_NONE && link->options->kind != OUTPUT_RELOCATABLE;
}

/* Each comment says what holds once the phase has run. Sanitizer builds check it; see invariants.c. */
const struct phase_description phases[PHASE_COUNT] = {
    /* The target is known, and every input is mapped. */
    [PHASE_OPEN] = { .name = "open", .run = open_phase },
    /* Global names have ids. */
    [PHASE_READ] = { .name = "read", .run = read_phase },
    /* Archive members are chosen, and each name and COMDAT group has one owner. */
    [PHASE_RESOLVE] = { .name = "resolve", .run = resolve_phase },
    /* Plugins have turned IR into objects, and those are resolved in turn. */
    [PHASE_COMPILE] = { .name = "compile", .run = compile_phase },
    /* Sections are loaded, and exports are settled. */
    [PHASE_BIND] = { .name = "bind", .run = bind_phase },
    /* The synthetic sections exist, though they are still empty. */
    [PHASE_CREATE] = { .name = "create", .run = create_phase },
    /* It is decided whether the next link may update this output. */
    [PHASE_QUALIFY] = { .name = "qualify", .run = qualify_for_updates, .only_if = is_incremental },
    /* Each section has an output section. */
    [PHASE_ASSIGN] = { .name = "assign", .run = assign_phase },
    /* Live sections are known, and what their relocations need. */
    [PHASE_SCAN] = { .name = "scan", .run = scan_phase },
    /* Definitions of one name agree, if the user wants that checked. */
    [PHASE_CHECK] = { .name = "check", .run = check_phase },
    /* Each string and constant is kept once. */
    [PHASE_MERGE] = { .name = "merge", .run = merge_phase },
    /* Identical functions are kept once (ICF). */
    [PHASE_FOLD] = { .name = "fold", .run = fold_phase, .only_if = folds_code },
    /* Each CIE is kept once, and dead functions have lost their FDEs. */
    [PHASE_UNWIND] = { .name = "unwind", .run = unwind_phase },
    /* The GOT, the PLT and the loader's tables have sizes. */
    [PHASE_TABLES] = { .name = "tables", .run = tables_phase },
    /* There is room for the copy relocations that updates may add. */
    [PHASE_RESERVE] = { .name = "reserve", .run = reserve_for_updates, .only_if = is_updatable },
    /* Output sections and segments are in order. */
    [PHASE_ARRANGE] = { .name = "arrange", .run = arrange_phase },
    /* Each output section has room to grow. */
    [PHASE_SLACK] = { .name = "slack", .run = leave_slack_for_updates, .only_if = is_updatable },
    /* Thunks are in place, code is as short as it gets, and addresses are final. */
    [PHASE_PLACE] = { .name = "place", .run = place_phase },
    /* PT_DYNAMIC and PT_GNU_EH_FRAME end where their tables do, before the slack. */
    [PHASE_FIT] = { .name = "fit", .run = fit_segments_to_tables, .only_if = is_updatable },
    /* The map and other reports are out. */
    [PHASE_REPORT] = { .name = "report", .run = report_phase },
    /* Debug sections are compacted and compressed, if that is wanted. */
    [PHASE_COMPRESS] = { .name = "compress", .run = compress_phase },
    /* Bytes are copied, relocated, hashed and in the file. */
    [PHASE_WRITE] = { .name = "write", .run = write_phase },
    /* The state that the next update needs is saved, or a stale one is removed. */
    [PHASE_RECORD] = { .name = "record", .run = record_for_updates, .only_if = is_incremental },
};

/* False if it has reported an error. */
static bool run_phase(struct link *link, const struct phase_description *phase)
{
    bool is_measured = link->options->statistics;
    struct usage start = is_measured ? measure_usage() : (struct usage){ 0 };
    uint64_t traced_start = trace_clock();
    phase->run(link);
    trace_phase(phase->name, traced_start);
    if (errors_reported())
        finish_plugins();
    if (!diagnostics_flush())
        return false;
    if (CHECKS_INVARIANTS)
        check_invariants(link, phase - phases);
    flush_standard_output();
    if (is_measured)
        print_usage_since(phase->name, start);
    return true;
}

static bool link_in_full(struct link *link, const struct options *options)
{
    link->options = options;
    for (const struct phase_description *phase = phases; phase < phases + PHASE_COUNT; phase++) {
        if ((!phase->only_if || phase->only_if(link)) && !run_phase(link, phase))
            return false;
    }
    if (options->time_trace)
        trace_write(options->time_trace);
    return true;
}

bool link_program(const struct options *options)
{
    if (options->statistics)
        print_usage_heading();
    if (options->time_trace) {
        check_can_create(options->time_trace);
        trace_start();
    }
    if (options->reproducer && *options->reproducer)
        check_can_create(options->reproducer);
    struct usage link_start = options->statistics ? measure_usage() : (struct usage){ 0 };
    int64_t start_time = read_clock(CLOCK_MONOTONIC);
    struct link *link = NEW(struct link);
    struct attempt update = update_old_output(options);
    bool succeeded = update.succeeded || link_in_full(link, options);
    if (options->reproducer)
        write_reproducer(&link->inputs);
    if (!succeeded)
        return false;
    if (options->incremental.reports)
        report_on_attempt(options, update, link->obstacle_to_updates,
                          read_clock(CLOCK_MONOTONIC) - start_time);
    if (options->statistics)
        print_usage_since("total", link_start);
    return true;
}
