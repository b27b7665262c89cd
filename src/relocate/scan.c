#include "relocate/scan.h"

#include "explain/undefined.h"
#include "prune/gc.h"
#include "relocate/complaints.h"
#include "relocate/cursor.h"
#include "symbols/describe.h"
#include "synthetic/properties.h"

struct section_scan {
    const struct scanner *scanner;
    const struct program *program;
    struct request_list *list;
    uint32_t id;
    struct relocation_cursor cursor;
    const struct elf_relocation *record;  /* The one that is being scanned. */
    const struct live_relocations *batch; /* NULL for unwind records. */
    uint64_t shift; /* From input offsets to output offsets, for an unwind record that has moved. */
};

static struct reference reference_to(const struct section_scan *scan, uint32_t symbol)
{
    return (struct reference){ scan->id, symbol, scan->record->offset };
}

/* False if the symbol cannot be used like this, so that nothing more should be made of the relocation. */
static bool check_symbol(const struct section_scan *scan, const struct howto *howto, uint32_t id)
{
    const struct program *program = scan->program;
    const struct symbol *symbol = &program->symbols[id];
    if (symbol->flags & SYMBOL_WARNS) {
        const struct interned *name = global_name(program, id);
        if (symbol->file != scan->cursor.section->object || symbol->strength == STRENGTH_SHARED)
            report_warning("%s: %s", object_name(object_of(program, scan->cursor.section)->source),
                           (const char *)string_map_find(&program->warnings, name->text, name->length));
    }
    if (symbol->flags & SYMBOL_DISCARDED) {
        /* Old compilers leave the exception tables of a group's functions outside it. */
        if (scan->cursor.section->family != FAMILY_EXCEPTION_TABLE
            && scan->cursor.section->kind != SECTION_FRAMES)
            report_discarded(program, reference_to(scan, id));
        return false;
    }
    if (symbol->flags & SYMBOL_MISSING) {
        PUSH(&scan->scanner->undefined[thread_number()], reference_to(scan, id));
        if (!program->options->warn_unresolved)
            return false;
    }
    bool wants_tls = term_has(howto->term, TERM_WANTS_TLS);
    /* An object may well want the place of its own label among the initial values. */
    bool is_local = id >= program->global_count;
    bool cares = wants_tls || (!is_local && term_has(howto->term, TERM_WANTS_ADDRESS));
    if (cares && symbol->strength != STRENGTH_UNDEFINED && wants_tls != ((symbol->flags & SYMBOL_TLS) != 0)) {
        complain(program, reference_to(scan, id), howto,
                 format_text("is %sfor TLS, but the definition in %s is %sthread-local",
                             wants_tls ? "" : "not ", owner_name(program, symbol), wants_tls ? "not " : ""));
        return false;
    }
    return true;
}

/* In a program, an IFUNC's address is a canonical PLT entry. Without a loader nothing else would work; with
 * one, the resolver then runs late enough to call other functions. */
static bool ifuncs_are_canonical(const struct relocation_rules *rules)
{
    return !rules->position_independent || (rules->is_executable && !rules->target->plt_needs_got_register);
}

static void request_plt_if_needed(const struct section_scan *scan, uint32_t id)
{
    unsigned flags = scan->program->symbols[id].flags;
    /* Libraries are relocated before the program, and the loader refuses to run its resolvers for them. */
    if ((flags & SYMBOL_IFUNC) && (flags & SYMBOL_EXPORTED) && ifuncs_are_canonical(&scan->scanner->rules))
        request(&scan->scanner->requests, id, NEED_PLT | NEED_CANONICAL_PLT);
    else if (flags & (SYMBOL_PREEMPTIBLE | SYMBOL_IFUNC))
        request(&scan->scanner->requests, id, NEED_PLT);
}

static void note_variant_call(const struct section_scan *scan, uint32_t id)
{
    uint8_t flag = scan->program->target->variant_call_flag;
    if (!flag || !(scan->program->symbols[id].flags & SYMBOL_PREEMPTIBLE))
        return;
    const struct symbol_table *table = &object_of(scan->program, scan->cursor.section)->source->table;
    if (table->symbols[relocation_symbol(scan->record)].other & flag)
        request(&scan->scanner->requests, id, NEED_VARIANT_CALL);
}

static void request_tls_get_addr(const struct section_scan *scan, const struct howto *howto, uint32_t id)
{
    uint32_t function = scan->scanner->tls_get_addr;
    if (!function)
        complain(scan->program, reference_to(scan, id), howto,
                 "calls __tls_get_addr, which no input mentions");
    else if (check_symbol(scan, howto, function))
        request_plt_if_needed(scan, function);
}

static void request_slots(const struct section_scan *scan, const struct howto *howto, uint32_t id)
{
    const struct scanner *scanner = scan->scanner;
    scan->list->got_base |=
        howto->origin == FROM_GOT || howto->origin == FROM_GOT_PAGE || id == scanner->got_symbol;
    switch ((enum term)howto->term) {
    case TERM_PLT:
        request_plt_if_needed(scan, id);
        note_variant_call(scan, id);
        break;
    case TERM_GOT_SLOT:
        request(&scanner->requests, id, NEED_GOT_SLOT);
        if ((scan->program->symbols[id].flags & SYMBOL_IFUNC) && ifuncs_are_canonical(&scanner->rules))
            request(&scanner->requests, id, NEED_PLT | NEED_CANONICAL_PLT);
        break;
    case TERM_GOT_BASE:
        scan->list->got_base = true;
        break;
    case TERM_TLS_GET_ADDR:
        request_tls_get_addr(scan, howto, id);
        break;
    case TERM_TLSLD:
        scan->list->tlsld = true;
        break;
    case TERM_TLSGD:
        request(&scanner->requests, id, NEED_TLSGD);
        break;
    case TERM_TLSDESC:
        request(&scanner->requests, id, NEED_TLSDESC);
        break;
    case TERM_GOTTPOFF:
        request(&scanner->requests, id, NEED_GOTTPOFF);
        break;
    case TERM_NEGATED_GOTTPOFF:
        request(&scanner->requests, id, NEED_NEGATED_GOTTPOFF);
        break;
    case TERM_UNSUPPORTED:
    case TERM_NONE:
    case TERM_SYMBOL:
    case TERM_SIZE:
    case TERM_PAIRED:
    case TERM_TPOFF:
    case TERM_NEGATED_TPOFF:
    case TERM_BLOCK_OFFSET:
    case TERM_NEGATED_BLOCK_OFFSET:
    case TERM_DTPOFF:
    case TERM_BLOCK_TPOFF:
        break;
    }
}

/* Whether the symbol's library would go on using the original, whatever the program puts in its place. */
static bool needs_original(const struct section_scan *scan, uint32_t id, bool is_function)
{
    const struct program *program = scan->program;
    const struct symbol *symbol = &program->symbols[id];
    if (symbol->strength != STRENGTH_SHARED
        || ELF64_ST_VISIBILITY(symbol_record(program, symbol)->other) != STV_PROTECTED)
        return false;
    const struct library *library = program->libraries.items[symbol->file];
    if (!is_function || demands_indirect_access(program->target, &library->file))
        return true;
    /* A library from gold or gild asks the loader for the function's address. Others may compute it. */
    return !follows_gold(program->options, GOLD_TRUSTS_LIBRARIES) && !library_is_from_gold_or_gild(library);
}

/* A function gets a canonical PLT entry, and a variable a copy relocation. */
static void fix_address(const struct section_scan *scan, const struct howto *howto, uint32_t id)
{
    const struct program *program = scan->program;
    const struct symbol *symbol = &program->symbols[id];
    bool is_function = symbol->type == STT_FUNC || symbol->type == STT_GNU_IFUNC;
    if (symbol->strength == STRENGTH_SHARED && symbol->type == STT_NOTYPE)
        is_function = library_symbol_is_code(program->libraries.items[symbol->file], symbol->index);
    if (needs_original(scan, id, is_function)) {
        complain(program, reference_to(scan, id), howto,
                 format_text("needs %s in the program, but %s defines protected symbol '%s'\n  hint: "
                             "recompile with -fPIC",
                             is_function ? "an address" : "a copy", owner_name(program, symbol),
                             readable_name(program, id)));
    } else {
        request(&scan->scanner->requests, id, is_function ? NEED_PLT | NEED_CANONICAL_PLT : NEED_COPY);
    }
}

static enum relocation_class class_of_pointer(const struct section_scan *scan, uint64_t offset)
{
    unsigned word = scan->program->target->format->word_size;
    return relative_class(scan->program,
                          ((offset | section_alignment(scan->cursor.section)) & (word - 1)) == 0);
}

static void leave_to_loader(const struct section_scan *scan, const struct fixup *fixup, uint32_t id,
                            enum action action)
{
    const struct program *program = scan->program;
    const struct target *target = program->target;
    struct dynamic_relocation *relocation =
        add_pending_relocation(scan->list, scan->cursor.site.relocations_end - scan->record);
    describe_for_loader(relocation, &scan->scanner->rules, fixup, id, scan->record->info);
    if (action == ACTION_RELATIVE) {
        relocation->type = target->dynamic.relative;
        relocation->class = class_of_pointer(scan, fixup->offset);
    } else if (action == ACTION_INDIRECT) {
        relocation->type = target->dynamic.indirect;
        relocation->class = CLASS_INDIRECT;
        /* An addend would go to the resolver's address, not to its result. */
        if (relocation->addend || ifuncs_are_canonical(&scan->scanner->rules))
            request(&scan->scanner->requests, id, NEED_PLT | NEED_CANONICAL_PLT);
    } else if (program->symbols[id].flags & SYMBOL_PREEMPTIBLE) {
        request(&scan->scanner->requests, id, NEED_DYNAMIC_SYMBOL);
    }
    scan->list->static_tls |= fixup->howto->term == TERM_TPOFF || fixup->howto->term == TERM_NEGATED_TPOFF;
    if (!(scan->cursor.section->flags & SHF_WRITE))
        note_text_relocation(&scan->scanner->text_relocations[thread_number()], program->options,
                             (struct text_relocation){ reference_to(scan, id), fixup->howto });
}

static bool has_absolute_definition(const struct symbol *symbol)
{
    return (symbol->flags & SYMBOL_ABSOLUTE) && is_defined_here(symbol);
}

static void scan_unusual(struct section_scan *scan)
{
    struct relaxed_relocation relocation;
    take_relocation(&scan->cursor, &relocation);
    const struct howto *howto = relocation.original;
    uint32_t id = relocation.symbol;
    if (howto->term == TERM_UNSUPPORTED) {
        report_unsupported(scan->program, reference_to(scan, id), scan->record->info);
        return;
    }
    bool is_usable = is_mere_mark(howto) || check_symbol(scan, howto, id);
    if (UNLIKELY(relocation.fault != FAULT_NONE))
        report_fault(scan->program, reference_to(scan, id), &relocation);
    if (!is_usable)
        return;

    if (UNLIKELY(relocation.formula->takes_no_addend) && relocation.fixup.addend)
        complain(scan->program, reference_to(scan, id), howto,
                 "has an addend, for which the GOT has no slot");
    if (UNLIKELY(relocation.formula->may_use_thunk))
        scan->list->branches_to_absolute |= has_absolute_definition(&scan->program->symbols[id]);
    relocation.fixup.offset += scan->shift;
    request_slots(scan, relocation.formula, id);
    enum action action = action_of(&scan->cursor, &relocation);
    switch (action) {
    case ACTION_FIX_ADDRESS:
        fix_address(scan, howto, id);
        break;
    case ACTION_IMPOSSIBLE:
        report_needs_pic(scan->program, reference_to(scan, id), howto);
        break;
    case ACTION_RELATIVE:
    case ACTION_INDIRECT:
    case ACTION_LOADER:
        leave_to_loader(scan, &relocation.fixup, id, action);
        break;
    case ACTION_NONE:
    case ACTION_CONSTANT:
    case ACTION_UNKNOWN:
        break;
    }
}

static inline enum action known_action(const struct scanner *scanner, const struct howto *howto, uint32_t id)
{
    return id == scanner->got_symbol
               ? ACTION_UNKNOWN
               : usual_action(&scanner->rules, howto, &scanner->rules.program->symbols[id]);
}

/* A leader asks for all that its pair needs. Only the final pass looks for it, as that takes sorted
 * relocations. */
static inline bool asks_for_nothing(const struct howto *howto, const struct elf_relocation *relocation)
{
    return howto->term == TERM_PAIRED || (is_mere_mark(howto) && relocation_symbol(relocation) == 0);
}

static inline const struct elf_relocation *skip_plain(const struct scanner *scanner, const uint32_t *ids,
                                                      const struct elf_relocation *next,
                                                      const struct elf_relocation *end)
{
    for (; next < end; next++) {
        const struct howto *howto = howto_of(scanner->rules.target, next->info);
        if (known_action(scanner, howto, ids[relocation_symbol(next)]) != ACTION_NONE
            && !asks_for_nothing(howto, next))
            break;
    }
    return next;
}

static bool is_plain_pointer(const struct section_scan *scan, const struct elf_relocation *relocation)
{
    const struct howto *howto = howto_of(scan->program->target, relocation->info);
    uint32_t id = scan->cursor.symbol_ids[relocation_symbol(relocation)];
    return howto->term == TERM_SYMBOL && known_action(scan->scanner, howto, id) == ACTION_RELATIVE;
}

/* Files the plain pointers from `first` on as one run, and returns their end. */
static const struct elf_relocation *file_pointers(const struct section_scan *scan,
                                                  const struct elf_relocation *first)
{
    /* Relocations of code may yet be sorted, and those of read-only data need a warning. */
    if (!scan->batch || (scan->cursor.section->flags & (SHF_WRITE | SHF_EXECINSTR)) != SHF_WRITE)
        return first;
    enum relocation_class class = class_of_pointer(scan, first->offset);
    const struct elf_relocation *end = first;
    while (end < scan->cursor.site.relocations_end && is_plain_pointer(scan, end)
           && class_of_pointer(scan, end->offset) == class)
        end++;
    if (end == first)
        return first;
    file_pending_relocations(scan->list, scan->id, scan->batch->first);
    PUSH(&scan->list->runs,
         (struct relocation_run){ .offset = first->offset,
                                  .section = scan->id,
                                  .first = scan->batch->first + (first - scan->batch->items),
                                  .count = end - first,
                                  .class = class });
    return end;
}

static void scan_relocations(struct section_scan *scan)
{
    struct relocation_cursor *cursor = &scan->cursor;
    const struct elf_relocation *end = cursor->site.relocations_end;
    const struct elf_relocation *next = cursor->next;
    while ((next = skip_plain(scan->scanner, cursor->symbol_ids, next, end)) < end) {
        scan->record = next;
        cursor->next = file_pointers(scan, next);
        if (cursor->next == next)
            scan_unusual(scan);
        next = cursor->next;
    }
}

static void start_section(struct section_scan *scan, const struct scanner *scanner, uint32_t id)
{
    scan->scanner = scanner;
    scan->program = scanner->rules.program;
    scan->list = own_request_list(&scanner->requests);
    scan->id = id;
    scan->batch = NULL;
    scan->shift = 0;
    start_cursor(&scan->cursor, &scanner->rules, &scan->program->sections[id]);
}

/* A section that is not loaded gets no slots, and nothing from the loader. */
static void find_undefined(struct section_scan *scan, const struct elf_relocation *next,
                           const struct elf_relocation *end)
{
    for (; next < end; next++) {
        uint32_t id = scan->cursor.symbol_ids[relocation_symbol(next)];
        scan->record = next;
        if (scan->program->symbols[id].flags & SYMBOL_MISSING)
            PUSH(&scan->scanner->undefined[thread_number()], reference_to(scan, id));
    }
}

static void scan_batch(void *context, const struct live_relocations *batch)
{
    const struct program *program = ((struct scanner *)context)->rules.program;
    const uint32_t *ids = object_of(program, &program->sections[batch->section])->source->symbol_ids;
    const struct elf_relocation *end = batch->items + batch->count;
    const struct elf_relocation *unusual = skip_plain(context, ids, batch->items, end);
    if (unusual == end)
        return;
    struct section_scan scan;
    start_section(&scan, context, batch->section);
    if (UNLIKELY(!is_allocated(scan.cursor.section))) {
        find_undefined(&scan, unusual, end);
        return;
    }
    scan.batch = batch;
    aim_cursor(&scan.cursor, unusual, end - unusual);
    scan_relocations(&scan);
    file_pending_relocations(scan.list, batch->section, batch->first);
}

struct section_visitor start_scan(struct scanner *scanner, const struct program *program)
{
    *scanner = (struct scanner){
        .rules = make_relocation_rules(program),
        .requests = create_requests(program),
        .undefined = NEW_ARRAY(reference_vector, MAX_THREADS),
        .text_relocations = NEW_ARRAY(text_relocation_vector, MAX_THREADS),
        .tls_get_addr = find_symbol(program, "__tls_get_addr"),
        .got_symbol = find_symbol(program, "_GLOBAL_OFFSET_TABLE_"),
    };
    scanner->rules.requests = &scanner->requests;
    if (scanner->rules.is_relocatable)
        return start_overreach_search(&scanner->overreach, program);
    return (struct section_visitor){ scan_batch, scanner };
}

struct frame_scan {
    const struct scanner *scanner;
    const struct unwind *unwind;
};

static void scan_frames(void *context, size_t rank)
{
    const struct frame_scan *frames = context;
    const struct program *program = frames->scanner->rules.program;
    const struct linked_object *object = &program->objects.items[rank];
    const struct record_place *places = frames->unwind->objects[rank].places;
    FOR_EACH(id, &object->frame_sections) {
        struct section_scan scan;
        start_section(&scan, frames->scanner, *id);
        FOR_EACH_KEPT_RECORD(at, program, scan.cursor.section, places) {
            scan.shift = record_shift(at);
            if (aim_at_record(&scan.cursor, at.record))
                scan_relocations(&scan);
        }
        file_pending_relocations(scan.list, *id, 0);
    }
}

void finish_scan(struct scanner *scanner, const struct unwind *unwind)
{
    const struct program *program = scanner->rules.program;
    if (scanner->rules.is_relocatable)
        return;
    parallel_for(program->objects.count, scan_frames, &(struct frame_scan){ scanner, unwind });
    report_undefined_symbols(program, scanner->undefined);
    own_request_list(&scanner->requests)->text_relocations |=
        check_text_relocations(unwind->layout, scanner->text_relocations);
}
