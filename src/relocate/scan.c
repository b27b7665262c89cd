#include "relocate/scan.h"

struct section_scan {
    const struct scanner *scanner;
    const struct program *program;
    struct request_list *list;
    const struct input_section *section;
    uint32_t id;
    const uint32_t *symbol_ids;
    struct code_site site;
    uint64_t shift; /* From input offsets to output offsets, for an unwind record that has moved. */
};

static struct reference reference_to(const struct section_scan *scan, uint32_t symbol)
{
    return (struct reference){ scan->id, symbol, scan->site.relocation->offset };
}

/* False if the symbol cannot be used like this, so that nothing more should be made of the relocation. */
static bool check_symbol(const struct section_scan *scan, const struct howto *howto, uint32_t id)
{
    const struct program *program = scan->program;
    const struct symbol *symbol = &program->symbols[id];
    if (symbol->flags & SYMBOL_WARNS) {
        const struct interned *name = global_name(program, id);
        if (symbol->file != scan->section->object || symbol->strength == STRENGTH_SHARED)
            report_warning("%s: %s", object_name(object_of(program, scan->section)->source),
                           (const char *)string_map_find(&program->warnings, name->text, name->length));
    }
    if (symbol->flags & SYMBOL_DISCARDED) {
        /* Old compilers leave the exception tables of a group's functions outside it. */
        if (scan->section->family != FAMILY_EXCEPTION_TABLE && scan->section->kind != SECTION_FRAMES)
            report_discarded(program, reference_to(scan, id));
        return false;
    }
    if (symbol->flags & SYMBOL_MISSING) {
        PUSH(&scan->scanner->undefined[thread_number()], reference_to(scan, id));
        if (!program->options->warn_unresolved)
            return false;
    }
    bool wants_tls = howto->term >= TERM_TLS_PAIR;
    /* An object may well want the place of its own label among the initial values. */
    bool is_local = id >= program->global_count;
    bool cares = wants_tls || (!is_local && howto->term >= TERM_SYMBOL && howto->term <= TERM_GOT_SLOT);
    if (cares && symbol->strength != STRENGTH_UNDEFINED && wants_tls != ((symbol->flags & SYMBOL_TLS) != 0)) {
        complain(program, reference_to(scan, id), howto,
                 format_text("is %sfor TLS, but the definition in %s is %sthread-local",
                             wants_tls ? "" : "not ", owner_name(program, symbol), wants_tls ? "not " : ""));
        return false;
    }
    return true;
}

/* In a program, an IFUNC's address is its PLT entry. Without a loader nothing else would work; with one, the
 * resolver then runs late enough to call other functions. */
static bool pins_ifuncs(const struct relocation_rules *rules)
{
    return !rules->position_independent || (rules->is_executable && !rules->target->plt_needs_got_register);
}

static void request_plt_if_needed(const struct section_scan *scan, uint32_t id)
{
    unsigned flags = scan->program->symbols[id].flags;
    /* Libraries are relocated before the program, and the loader refuses to run its resolvers for them. */
    if ((flags & SYMBOL_IFUNC) && (flags & SYMBOL_EXPORTED) && pins_ifuncs(&scan->scanner->rules))
        request(&scan->scanner->requests, id, NEED_PLT | NEED_CANONICAL_PLT);
    else if (flags & (SYMBOL_PREEMPTIBLE | SYMBOL_IFUNC))
        request(&scan->scanner->requests, id, NEED_PLT);
}

static void request_slots(const struct section_scan *scan, const struct howto *howto, uint32_t id)
{
    static const uint16_t needs_of_terms[] = {
        [TERM_GOT_SLOT] = NEED_GOT_SLOT,
        [TERM_TLS_PAIR] = NEED_TLS_PAIR,
        [TERM_TLS_DESCRIPTOR] = NEED_TLS_DESCRIPTOR,
        [TERM_TLS_SLOT] = NEED_TLS_SLOT,
        [TERM_TLS_NEGATED_SLOT] = NEED_TLS_NEGATED_SLOT,
        [TERM_NEGATED_MODULE_OFFSET] = 0,
    };
    const struct scanner *scanner = scan->scanner;
    unsigned needs = needs_of_terms[howto->term];
    if (needs == NEED_GOT_SLOT && (scan->program->symbols[id].flags & SYMBOL_IFUNC)
        && pins_ifuncs(&scanner->rules))
        needs |= NEED_PLT | NEED_CANONICAL_PLT;
    if (needs)
        request(&scanner->requests, id, needs);
    if (howto->term == TERM_PLT)
        request_plt_if_needed(scan, id);
    if (howto->term == TERM_TLS_RESOLVER && !scanner->tls_resolver)
        complain(scan->program, reference_to(scan, id), howto,
                 "calls __tls_get_addr, which no input mentions");
    else if (howto->term == TERM_TLS_RESOLVER && check_symbol(scan, howto, scanner->tls_resolver))
        request_plt_if_needed(scan, scanner->tls_resolver);
    scan->list->module_pair |= howto->term == TERM_TLS_MODULE_PAIR;
    scan->list->got_base |=
        howto->term == TERM_GOT_BASE || howto->origin == FROM_GOT || id == scanner->got_symbol;
}

static void pin(const struct section_scan *scan, const struct howto *howto, uint32_t id)
{
    const struct program *program = scan->program;
    const struct symbol *symbol = &program->symbols[id];
    bool is_function = symbol->type == STT_FUNC || symbol->type == STT_GNU_IFUNC;
    if (symbol->strength == STRENGTH_SHARED && symbol->type == STT_NOTYPE)
        is_function = library_symbol_is_code(program->libraries.items[symbol->file], symbol->index);
    if (is_function) {
        request(&scan->scanner->requests, id, NEED_PLT | NEED_CANONICAL_PLT);
    } else if (ELF64_ST_VISIBILITY(symbol_record(program, symbol)->other) == STV_PROTECTED) {
        complain(program, reference_to(scan, id), howto,
                 format_text("needs a copy in the program, but %s defines protected symbol '%s'\n  hint: "
                             "recompile with -fPIC",
                             owner_name(program, symbol), readable_name(program, id)));
    } else {
        request(&scan->scanner->requests, id, NEED_COPY);
    }
}

static void leave_to_loader(const struct section_scan *scan, const struct fixup *fixup, uint32_t id,
                            enum action action)
{
    const struct program *program = scan->program;
    const struct target *target = program->target;
    struct dynamic_relocation *relocation =
        add_pending_relocation(scan->list, scan->site.relocations_end - scan->site.relocation);
    describe_for_loader(relocation, &scan->scanner->rules, fixup, id, scan->site.relocation->info);
    if (action == ACTION_RELATIVE) {
        unsigned word = target->format->word_size;
        relocation->type = target->dynamic.relative;
        relocation->class =
            relative_class(program, (fixup->offset | section_alignment(scan->section)) % word == 0);
    } else if (action == ACTION_INDIRECT) {
        relocation->type = target->dynamic.indirect;
        relocation->class = CLASS_INDIRECT;
        /* An addend would go to the resolver's address, not to its result. */
        if (relocation->addend || pins_ifuncs(&scan->scanner->rules))
            request(&scan->scanner->requests, id, NEED_PLT | NEED_CANONICAL_PLT);
    } else if (program->symbols[id].flags & SYMBOL_PREEMPTIBLE) {
        request(&scan->scanner->requests, id, NEED_DYNAMIC_SYMBOL);
    }
    scan->list->static_tls |=
        fixup->howto->term == TERM_THREAD_OFFSET || fixup->howto->term == TERM_NEGATED_THREAD_OFFSET;
    if (!(scan->section->flags & SHF_WRITE))
        note_text_relocation(&scan->scanner->text_relocations[thread_number()], program->options,
                             (struct text_relocation){ reference_to(scan, id), fixup->howto });
}

/* Returns how many relocations that dealt with. */
static size_t scan_unusual(struct section_scan *scan, const struct howto *howto, uint32_t id)
{
    const struct relocation_rules *rules = &scan->scanner->rules;
    const struct symbol *symbol = &scan->program->symbols[id];
    struct fixup fixup = { howto, scan->site.relocation->offset, scan->site.relocation->addend, 1 };
    if (howto->term == TERM_UNSUPPORTED) {
        report_unsupported(scan->program, reference_to(scan, id), scan->site.relocation->info);
        return 1;
    }
    bool is_usable = (howto->term == TERM_NONE && !howto->sequence) || check_symbol(scan, howto, id);
    if (may_be_rewritten(howto, symbol) && !relax_fixup(rules, &scan->site, symbol, &fixup))
        complain(scan->program, reference_to(scan, id), howto,
                 "is not in the instruction sequence that the psABI prescribes");
    if (!is_usable)
        return fixup.consumed;

    fixup.offset += scan->shift;
    request_slots(scan, fixup.howto, id);
    enum action action = choose_action(rules, fixup.howto, symbol, scan->section->flags & SHF_WRITE);
    if (action == ACTION_PIN)
        pin(scan, howto, id);
    else if (action == ACTION_IMPOSSIBLE)
        report_needs_pic(scan->program, reference_to(scan, id), howto);
    else if (action != ACTION_NONE && action != ACTION_CONSTANT)
        leave_to_loader(scan, &fixup, id, action);
    return fixup.consumed;
}

static inline enum action known_action(const struct scanner *scanner, const struct howto *howto, uint32_t id)
{
    return id == scanner->got_symbol
               ? ACTION_UNKNOWN
               : usual_action(&scanner->rules, howto, &scanner->rules.program->symbols[id]);
}

static inline const struct elf_relocation *skip_plain(const struct scanner *scanner, const uint32_t *ids,
                                                      const struct elf_relocation *next,
                                                      const struct elf_relocation *end)
{
    while (next < end
           && known_action(scanner, howto_of(scanner->rules.target, next->info), ids[relocation_symbol(next)])
                  == ACTION_NONE)
        next++;
    return next;
}

static void scan_relocations(struct section_scan *scan, const struct elf_relocation *next, size_t count)
{
    const struct elf_relocation *end = scan->site.relocations_end = next + count;
    while ((next = skip_plain(scan->scanner, scan->symbol_ids, next, end)) < end) {
        const struct howto *howto = howto_of(scan->program->target, next->info);
        uint32_t id = scan->symbol_ids[relocation_symbol(next)];
        scan->site.relocation = next;
        if (known_action(scan->scanner, howto, id) == ACTION_RELATIVE) {
            leave_to_loader(scan, &(struct fixup){ howto, next->offset + scan->shift, next->addend, 1 }, id,
                            ACTION_RELATIVE);
            next++;
        } else {
            next += scan_unusual(scan, howto, id);
        }
    }
}

static struct section_scan start_section(const struct scanner *scanner, uint32_t id)
{
    const struct program *program = scanner->rules.program;
    const struct input_section *section = &program->sections[id];
    return (struct section_scan){
        .scanner = scanner,
        .program = program,
        .list = own_request_list(&scanner->requests),
        .section = section,
        .id = id,
        .symbol_ids = object_of(program, section)->source->symbol_ids,
        .site = make_code_site(&scanner->rules, section),
    };
}

/* A section that is not loaded gets no slots, and nothing from the loader. */
static void find_undefined(struct section_scan *scan, const struct elf_relocation *next,
                           const struct elf_relocation *end)
{
    for (; next < end; next++) {
        uint32_t id = scan->symbol_ids[relocation_symbol(next)];
        scan->site.relocation = next;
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
    struct section_scan scan = start_section(context, batch->section);
    if (UNLIKELY(!is_allocated(scan.section))) {
        find_undefined(&scan, unusual, end);
        return;
    }
    scan_relocations(&scan, unusual, end - unusual);
    file_pending_relocations(scan.list, batch->section, batch->first);
}

/* All that -r has to know. It joins mergeable sections, so the next link would tie an offset that lies
 * outside its own to a neighbour's piece. */
static void find_overreached_sections(void *context, const struct live_relocations *batch)
{
    const struct scanner *scanner = context;
    const struct program *program = scanner->rules.program;
    const uint32_t *ids = object_of(program, &program->sections[batch->section])->source->symbol_ids;
    for (size_t i = 0; i < batch->count; i++) {
        const struct symbol *symbol = &program->symbols[ids[relocation_symbol(&batch->items[i])]];
        const struct input_section *section = &program->sections[symbol->section];
        if (symbol->type == STT_SECTION && (section->flags & SHF_MERGE)
            && (uint64_t)batch->items[i].addend >= section->size)
            PUSH(&scanner->overreached[thread_number()], symbol->section);
    }
}

static void keep_overreached_sections_whole(const struct scanner *scanner)
{
    for (unsigned thread = 0; thread < scheduler_thread_count(); thread++) {
        FOR_EACH(id, &scanner->overreached[thread])
            scanner->rules.program->sections[*id].flags &= ~(uint32_t)SHF_MERGE;
    }
}

struct section_visitor start_scan(struct scanner *scanner, const struct program *program)
{
    *scanner = (struct scanner){
        .rules = make_relocation_rules(program),
        .requests = create_requests(program),
        .undefined = NEW_ARRAY(reference_vector, scheduler_thread_count()),
        .text_relocations = NEW_ARRAY(text_relocation_vector, scheduler_thread_count()),
        .overreached = NEW_ARRAY(id_vector, scheduler_thread_count()),
        .tls_resolver = find_symbol(program, "__tls_get_addr"),
        .got_symbol = find_symbol(program, "_GLOBAL_OFFSET_TABLE_"),
    };
    return (struct section_visitor){ program->options->kind == OUTPUT_RELOCATABLE ? find_overreached_sections
                                                                                  : scan_batch,
                                     scanner };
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
        struct section_scan scan = start_section(frames->scanner, *id);
        const struct frame_section *section = scan.section->frames;
        for (uint32_t i = section->first_record; i < section->first_record + section->record_count; i++) {
            const struct frame_record *record = &object->frames.items[i];
            uint32_t skipped = record->points_by_distance;
            if (places[i].offset == RECORD_DROPPED || skipped == record->relocation_count)
                continue;
            const struct elf_relocation *relocations = frame_relocations(program->sections, record);
            scan.shift = (uint64_t)places[i].offset - record->offset;
            scan_relocations(&scan, relocations + skipped, record->relocation_count - skipped);
        }
        file_pending_relocations(scan.list, *id, 0);
    }
}

void finish_scan(struct scanner *scanner, const struct unwind *unwind)
{
    const struct program *program = scanner->rules.program;
    if (program->options->kind == OUTPUT_RELOCATABLE) {
        keep_overreached_sections_whole(scanner);
        return;
    }
    parallel_for(program->objects.count, scan_frames, &(struct frame_scan){ scanner, unwind });
    report_undefined_symbols(program, scanner->undefined);
    own_request_list(&scanner->requests)->text_relocations |=
        check_text_relocations(unwind->layout, scanner->text_relocations);
}
