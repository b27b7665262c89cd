/* Gives symbols their PLT entries, and writes .plt, .plt.sec and .got.plt. */
#include "synthetic/plt.h"

#include "symbols/describe.h"
#include "symbols/internal.h"

static void check_reach(bool reaches)
{
    if (!reaches)
        report_error("the PLT is too far from its slots in the GOT");
}

static void write_plt(const void *context, size_t part, uint8_t *to)
{
    (void)part;
    const struct slots *slots = context;
    check_reach(slots->layout->program->target->write_plt(&slots->plt, to));
}

static void write_second_plt(const void *context, size_t part, uint8_t *to)
{
    (void)part;
    const struct slots *slots = context;
    check_reach(slots->layout->program->target->write_second_plt(&slots->plt, to));
}

static void write_got_plt(const void *context, size_t part, uint8_t *to)
{
    const struct slots *slots = context;
    const struct target *target = slots->layout->program->target;
    FOR_EACH_RECORD(i, part, (size_t)target->reserved_got_slots + slots->plt.count) {
        uint64_t value = 0;
        uint32_t entry = i - target->reserved_got_slots;
        if (i == 0 && synthetic_size(slots->layout, SYNTHETIC_DYNAMIC))
            value = synthetic_address(slots->layout, SYNTHETIC_DYNAMIC);
        else if (i >= target->reserved_got_slots && entry < slots->plt.import_count)
            value = target->plt_entry(&slots->plt, entry).initial_value;
        else if (i >= target->reserved_got_slots)
            value = slots_of(slots, slots->plt_symbols.items[entry])->resolver;
        to = write_number(target->format, to, target->format->word_size, value);
    }
}

static void add_entries(struct slots *slots, unsigned kind, unsigned examined_needs, unsigned needs)
{
    FOR_EACH(allocation, &slots->allocations) {
        if (allocation->need == NEED_PLT
            && (needs_of(slots->requests, allocation->symbol) & examined_needs) == needs
            && (slots->layout->program->symbols[allocation->symbol].flags & kind)) {
            slots_of(slots, allocation->symbol)->plt = slots->plt_symbols.count;
            PUSH(&slots->plt_symbols, allocation->symbol);
        }
    }
}

/* Canonical entries are set apart only where the others need a register that not every caller sets. Elsewhere
 * an incremental update can then append an entry of either kind without moving the rest. */
static void add_ifunc_entries(struct slots *slots)
{
    bool sets_apart =
        slots->plt.position_independent && slots->layout->program->target->plt_needs_got_register;
    unsigned canonical = NEED_PLT | (sets_apart ? NEED_CANONICAL_PLT : 0);
    if (sets_apart)
        add_entries(slots, SYMBOL_IFUNC, canonical, NEED_PLT);
    slots->plt.first_canonical = slots->plt_symbols.count;
    add_entries(slots, SYMBOL_IFUNC, canonical, canonical);
}

static void check_canonical_entries(const struct slots *slots)
{
    const struct program *program = slots->layout->program;
    const struct target *target = program->target;
    const char *problem = target->canonical_plt_problem ? target->canonical_plt_problem(&slots->plt) : NULL;
    for (uint32_t i = slots->plt.first_canonical; problem && i < slots->plt.count; i++) {
        uint32_t id = slots->plt_symbols.items[i];
        report_error("%s: the address of IFUNC '%s' is taken, but %s",
                     owner_name(program, &program->symbols[id]), readable_name(program, id), problem);
    }
}

uint32_t plt_relocation_count(const struct slots *slots)
{
    const struct plt *plt = &slots->plt;
    bool has_ifuncs = plt->count > plt->import_count;
    return has_ifuncs && slots->layout->program->target->plt_entry(plt, plt->import_count).relocation_type
               ? plt->count
               : plt->import_count;
}

/* Each slot holds the address of its resolver. */
static void relocate_other_slots(const struct slots *slots)
{
    const struct target *target = slots->layout->program->target;
    struct request_list *list = own_request_list(slots->requests);
    for (uint64_t i = plt_relocation_count(slots); i < slots->plt.count; i++)
        PUSH(&list->pending, (struct dynamic_relocation){ .offset = (target->reserved_got_slots + i)
                                                                    * target->format->word_size,
                                                          .type = target->dynamic.indirect,
                                                          .class = CLASS_INDIRECT,
                                                          .term = TERM_NONE });
    file_pending_relocations(list, synthetic_id(SYNTHETIC_GOT_PLT), 0);
}

void allocate_plt(struct slots *slots, uint32_t features, bool needs_got_base, struct program *program)
{
    const struct target *target = program->target;
    struct plt *plt = &slots->plt;
    *plt = (struct plt){
        .processor = program->processor,
        .features = features,
        .position_independent = is_position_independent(program->options),
        .is_dynamic = program->is_dynamic,
    };
    add_entries(slots, SYMBOL_PREEMPTIBLE, NEED_PLT, NEED_PLT);
    plt->import_count = slots->plt_symbols.count;
    FOR_EACH(id, &slots->plt_symbols)
        plt->has_variant_calls |= variant_call_flag_of(slots, *id) != 0;
    add_ifunc_entries(slots);
    plt->count = slots->plt_symbols.count;
    check_canonical_entries(slots);

    if (target->has_got_plt && (plt->count || (needs_got_base && !target->base_is_in_got))) {
        size_t count = (size_t)target->reserved_got_slots + plt->count;
        fill_with_generator(program, SYNTHETIC_GOT_PLT,
                            generate_records(write_got_plt, slots, count, target->format->word_size));
    }
    if (plt->count == 0)
        return;
    relocate_other_slots(slots);
    struct plt_sizes sizes = target->plt_sizes(plt);
    fill_with_generator(program, SYNTHETIC_PLT, generate_whole(write_plt, slots, sizes.first));
    fill_with_generator(program, SYNTHETIC_SECOND_PLT, generate_whole(write_second_plt, slots, sizes.second));
    set_internal_section_shape(program, synthetic_id(SYNTHETIC_PLT), sizes.alignment, sizes.entry);
    set_internal_section_shape(program, synthetic_id(SYNTHETIC_SECOND_PLT), sizes.alignment, sizes.entry);
}
