/* Allocates the GOT, and computes the addresses that relocations refer to. */
#include "synthetic/slots.h"

#include "base/sort.h"
#include "synthetic/copies.h"
#include "synthetic/plt.h"

struct allocator {
    struct slots *slots;
    const struct program *program;
    const struct dynamic_relocation_types *types;
    struct request_list *list;
};

/* Threads noted the symbols in any order. Sorting them by owner makes the order reproducible. */
static void number_symbols(struct slots *slots)
{
    const struct program *program = slots->layout->program;
    VECTOR(struct keyed) order = { 0 };
    for (unsigned thread = 0; thread < scheduler_thread_count(); thread++) {
        FOR_EACH(id, &slots->requests->lists[thread].symbols) {
            const struct symbol *symbol = &program->symbols[*id];
            uint64_t file = symbol->file + (symbol->strength == STRENGTH_SHARED ? program->objects.count : 0);
            if (needs_of(slots->requests, *id) != NEED_DYNAMIC_SYMBOL)
                PUSH(&order, (struct keyed){ file << 32 | symbol->index, *id });
        }
    }
    const struct keyed *sorted = sort_by_key(order.items, order.count);
    slots->numbers = NEW_ARRAY(uint32_t, program->symbol_count);
    RESERVE(&slots->by_order, order.count + 1);
    for (size_t i = 0; i < order.count; i++) {
        slots->numbers[sorted[i].value] = i;
        PUSH(&slots->by_order, (struct symbol_slots){ .symbol = sorted[i].value });
    }
}

static void list_allocations(struct slots *slots, bool needs_tlsld)
{
    FOR_EACH(allocation, &slots->requests->inherited) {
        PUSH(&slots->allocations, *allocation);
        if (allocation->symbol)
            slots_of(slots, allocation->symbol)->allocated |= allocation->need;
        else
            needs_tlsld = false;
    }
    if (needs_tlsld)
        PUSH(&slots->allocations, (struct allocation){ 0, NEED_TLSGD });
    FOR_EACH(own, &slots->by_order) {
        unsigned needs = needs_of(slots->requests, own->symbol)
                         & ~(NEED_CANONICAL_PLT | NEED_DYNAMIC_SYMBOL | NEED_VARIANT_CALL);
        for (unsigned rest = needs & ~own->allocated; rest; rest &= rest - 1)
            PUSH(&slots->allocations, (struct allocation){ own->symbol, rest & -rest });
        own->allocated = needs;
    }
}

static uint32_t add_word(const struct allocator *allocator, uint32_t symbol, enum term term, uint8_t addend)
{
    PUSH(&allocator->slots->got, (struct got_word){ symbol, term, addend });
    return allocator->slots->got.count - 1;
}

/* Adds a GOT word with a dynamic relocation. If the loader need not look the symbol up, `term` gives the
 * addend. */
static uint32_t add_relocated_word(const struct allocator *allocator, uint32_t symbol, enum term term,
                                   uint32_t type, enum relocation_class class)
{
    const struct target *target = allocator->program->target;
    bool is_blank =
        (allocator->program->symbols[symbol].flags & SYMBOL_LOOKED_UP) || target->loader_adds_to_field;
    uint32_t place = add_word(allocator, symbol, is_blank ? TERM_NONE : term, 0);
    PUSH(&allocator->list->pending,
         (struct dynamic_relocation){ .offset = (uint64_t)place * target->format->word_size,
                                      .symbol = symbol,
                                      .type = type,
                                      .class = class,
                                      .term = term });
    return place;
}

static uint32_t add_address_slot(const struct allocator *allocator, uint32_t id)
{
    unsigned flags = allocator->program->symbols[id].flags;
    if (flags & SYMBOL_LOOKED_UP)
        return add_relocated_word(allocator, id, TERM_SYMBOL, allocator->types->got_slot, CLASS_SYMBOLIC);
    if ((flags & SYMBOL_ABSOLUTE) || !is_position_independent(allocator->program->options))
        return add_word(allocator, id, TERM_SYMBOL, 0);
    if (flags & SYMBOL_IFUNC)
        return add_relocated_word(allocator, id, TERM_SYMBOL, allocator->types->indirect, CLASS_INDIRECT);
    return add_relocated_word(allocator, id, TERM_SYMBOL, allocator->types->relative,
                              relative_class(allocator->program, true));
}

/* Whether the variable's TLS offsets are known at link time. An executable's TLS block is module 1, at a
 * fixed distance from the thread pointer. */
static bool tls_is_fixed(const struct allocator *allocator, uint32_t id)
{
    return is_executable(allocator->program->options)
           && !(allocator->program->symbols[id].flags & SYMBOL_PREEMPTIBLE);
}

static uint32_t add_tlsgd(const struct allocator *allocator, uint32_t id)
{
    uint32_t place =
        tls_is_fixed(allocator, id)
            ? add_word(allocator, id, TERM_NONE, 1)
            : add_relocated_word(allocator, id, TERM_NONE, allocator->types->dtpmod, CLASS_SYMBOLIC);
    if (allocator->program->symbols[id].flags & SYMBOL_PREEMPTIBLE)
        add_relocated_word(allocator, id, TERM_NONE, allocator->types->dtpoff, CLASS_SYMBOLIC);
    else
        add_word(allocator, id, id ? TERM_DTPOFF : TERM_NONE, 0);
    return place;
}

/* On targets with REL relocations, the loader finds the addend of a TLSDESC in the descriptor's argument. */
static uint32_t add_tlsdesc(const struct allocator *allocator, uint32_t id)
{
    uint32_t place =
        add_relocated_word(allocator, id, TERM_BLOCK_OFFSET, allocator->types->tlsdesc, CLASS_SYMBOLIC);
    add_word(allocator, id, TERM_NONE, 0);
    struct got_word *words = &allocator->slots->got.items[place];
    if (!allocator->program->target->tls.descriptor_starts_with_argument) {
        words[1].term = words[0].term;
        words[0].term = TERM_NONE;
    }
    return place;
}

static uint32_t add_gottpoff(const struct allocator *allocator, uint32_t id, bool negated)
{
    if (tls_is_fixed(allocator, id))
        return add_word(allocator, id, negated ? TERM_NEGATED_TPOFF : TERM_TPOFF, 0);
    allocator->list->static_tls = true;
    if (negated)
        return add_relocated_word(allocator, id, TERM_NEGATED_BLOCK_OFFSET, allocator->types->negated_tpoff,
                                  CLASS_SYMBOLIC);
    return add_relocated_word(allocator, id, TERM_BLOCK_OFFSET, allocator->types->tpoff, CLASS_SYMBOLIC);
}

static void write_got(const void *context, size_t part, uint8_t *to)
{
    const struct slots *slots = context;
    const struct target *target = slots->layout->program->target;
    FOR_EACH_RECORD(i, part, slots->got.count) {
        const struct got_word *word = &slots->got.items[i];
        uint64_t value = term_value(slots, word->term, word->symbol, word->addend);
        if (i == 0 && target->base_is_in_got && synthetic_size(slots->layout, SYNTHETIC_DYNAMIC))
            value = synthetic_address(slots->layout, SYNTHETIC_DYNAMIC);
        to = write_number(target->format, to, target->format->word_size, value);
    }
}

static void serve_from_got(const struct allocator *allocator, struct allocation allocation)
{
    struct symbol_slots *own = slots_of(allocator->slots, allocation.symbol);
    if (!allocation.symbol) {
        allocator->slots->tlsld = add_tlsgd(allocator, 0);
        return;
    }
    switch (allocation.need) {
    case NEED_GOT_SLOT:
        own->got = add_address_slot(allocator, allocation.symbol);
        break;
    case NEED_TLSGD:
        own->tlsgd = add_tlsgd(allocator, allocation.symbol);
        break;
    case NEED_TLSDESC:
        own->tlsdesc = add_tlsdesc(allocator, allocation.symbol);
        break;
    case NEED_GOTTPOFF:
        own->gottpoff = add_gottpoff(allocator, allocation.symbol, false);
        break;
    case NEED_NEGATED_GOTTPOFF:
        own->negated_gottpoff = add_gottpoff(allocator, allocation.symbol, true);
        break;
    case NEED_PLT:
    case NEED_CANONICAL_PLT:
    case NEED_COPY:
    case NEED_DYNAMIC_SYMBOL:
    case NEED_VARIANT_CALL:
        break;
    }
}

static void allocate_got(const struct allocator *allocator, bool needs_base, struct program *program)
{
    struct slots *slots = allocator->slots;
    const struct target *target = allocator->program->target;
    uint32_t reserved = target->base_is_in_got ? 1 : 0;
    for (uint32_t i = 0; i < reserved; i++)
        add_word(allocator, 0, TERM_NONE, 0);
    FOR_EACH(allocation, &slots->allocations)
        serve_from_got(allocator, *allocation);
    if (slots->got.count == reserved && !needs_base)
        slots->got.count = 0;
    file_pending_relocations(allocator->list, synthetic_id(SYNTHETIC_GOT), 0);
    fill_with_generator(program, SYNTHETIC_GOT,
                        generate_records(write_got, slots, slots->got.count, target->format->word_size));
}

static uint64_t got_base_offset(const struct slots *slots)
{
    const struct target *target = slots->layout->program->target;
    return target->got_base_offset ? target->got_base_offset(synthetic_size(slots->layout, SYNTHETIC_GOT))
                                   : 0;
}

void allocate_slots(struct slots *slots, const struct layout *layout, const struct requests *requests,
                    uint32_t features, struct program *program)
{
    *slots = (struct slots){ .layout = layout,
                             .requests = requests,
                             .tls_get_addr = find_symbol(program, "__tls_get_addr") };
    request_aliases_of_copies(layout, requests);
    number_symbols(slots);

    bool needs_tlsld = false;
    bool needs_base = false;
    for (unsigned thread = 0; thread < scheduler_thread_count(); thread++) {
        needs_tlsld |= requests->lists[thread].tlsld;
        needs_base |= requests->lists[thread].got_base;
    }
    struct allocator allocator = { slots, program, &program->target->dynamic, own_request_list(requests) };
    list_allocations(slots, needs_tlsld);
    /* x86 assemblers mention _GLOBAL_OFFSET_TABLE_ needlessly. As in GNU ld, that alone does not give a
     * static program a GOT. */
    if (program->is_dynamic || slots->allocations.count || program->target->base_is_in_got)
        needs_base |=
            program->symbols[find_symbol(program, "_GLOBAL_OFFSET_TABLE_")].strength == STRENGTH_LINKER;
    allocate_got(&allocator, needs_base, program);
    allocate_plt(slots, features, needs_base, program);
    allocate_copies(slots, program);
    set_synthetic_symbol_offset(program, "_GLOBAL_OFFSET_TABLE_", got_base_offset(slots));
}

void place_slots(struct slots *slots, struct layout *layout)
{
    const struct target *target = layout->program->target;
    slots->got_address = synthetic_address(layout, SYNTHETIC_GOT);
    slots->plt.address = synthetic_address(layout, SYNTHETIC_PLT);
    slots->plt.second_address = synthetic_address(layout, SYNTHETIC_SECOND_PLT);
    slots->plt.slots_address = synthetic_address(layout, SYNTHETIC_GOT_PLT)
                               + (uint64_t)target->reserved_got_slots * target->format->word_size;
    slots->plt.got_base = synthetic_address(layout, section_of_got_base(target)) + got_base_offset(slots);
    FOR_EACH(own, &slots->by_order) {
        unsigned needs = needs_of(slots->requests, own->symbol);
        uint64_t *address = &WRITABLE(layout->symbol_addresses)[own->symbol];
        own->resolver = *address;
        if (needs & NEED_PLT)
            own->plt_address = target->plt_entry(&slots->plt, own->plt).address;
        if (needs & NEED_CANONICAL_PLT)
            *address = own->plt_address;
        if (needs & NEED_COPY)
            *address = synthetic_address(layout, own->copy_section) + own->copy_offset;
    }
}

static uint64_t got_word_address(const struct slots *slots, uint32_t place)
{
    return slots->got_address + (uint64_t)place * slots->layout->program->target->format->word_size;
}

static uint64_t address_or_zero(const struct slots *slots, uint32_t symbol, int64_t addend)
{
    uint64_t address;
    symbol_address(slots->layout, symbol, addend, &address);
    return address;
}

/* Any offset will do for an undefined weak variable, but in variant I code may have no room for a negative
 * one. */
static uint64_t tls_offset(const struct slots *slots, uint32_t symbol, int64_t addend, uint64_t base)
{
    const struct program *program = slots->layout->program;
    if (program->target->tls.variant == TLS_VARIANT_I && is_undefined_weak(&program->symbols[symbol]))
        return addend;
    return address_or_zero(slots, symbol, addend) - base;
}

uint64_t term_value(const struct slots *slots, enum term term, uint32_t symbol, int64_t addend)
{
    const struct layout *layout = slots->layout;
    switch (term) {
    case TERM_TLS_GET_ADDR:
        return term_value(slots, TERM_PLT, slots->tls_get_addr, addend);
    case TERM_PLT:
        if (needs_of(slots->requests, symbol) & NEED_PLT)
            return slots_of(slots, symbol)->plt_address + addend;
        return address_or_zero(slots, symbol, addend);
    case TERM_SYMBOL:
    case TERM_PAIRED: /* Only an update asks, with the leader's symbol; see record/uses.c. */
        return address_or_zero(slots, symbol, addend);
    case TERM_GOT_SLOT:
        return got_word_address(slots, slots_of(slots, symbol)->got) + addend;
    case TERM_GOT_BASE:
        return slots->plt.got_base + addend;
    case TERM_SIZE:
        return size_of_symbol(layout->program, &layout->program->symbols[symbol]) + addend;
    case TERM_TLSLD:
        return got_word_address(slots, slots->tlsld) + addend;
    case TERM_TLSGD:
        return got_word_address(slots, slots_of(slots, symbol)->tlsgd) + addend;
    case TERM_TLSDESC:
        return got_word_address(slots, slots_of(slots, symbol)->tlsdesc) + addend;
    case TERM_GOTTPOFF:
        return got_word_address(slots, slots_of(slots, symbol)->gottpoff) + addend;
    case TERM_NEGATED_GOTTPOFF:
        return got_word_address(slots, slots_of(slots, symbol)->negated_gottpoff) + addend;
    case TERM_TPOFF:
        return tls_offset(slots, symbol, addend, layout->thread_pointer);
    case TERM_BLOCK_TPOFF:
        return layout->tls.address - layout->thread_pointer;
    case TERM_NEGATED_TPOFF:
        return layout->thread_pointer - address_or_zero(slots, symbol, 0) + addend;
    case TERM_DTPOFF:
        return tls_offset(slots, symbol, addend, layout->tls.address + layout->program->target->tls.dtp_bias);
    case TERM_BLOCK_OFFSET:
        return address_or_zero(slots, symbol, addend) - layout->tls.address;
    case TERM_NEGATED_BLOCK_OFFSET:
        return layout->tls.address - address_or_zero(slots, symbol, 0) + addend;
    case TERM_NONE:
    case TERM_UNSUPPORTED:
        break;
    }
    return addend;
}
