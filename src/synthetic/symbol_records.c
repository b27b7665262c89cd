/* Works out the value, size, binding and section index that a symbol has in the output. */
#include "synthetic/symbol_records.h"

static void set_section(struct output_symbol *described, const struct output_section *output)
{
    uint32_t index = output ? output->index : SHN_ABS;
    bool is_large = output && index >= SHN_LORESERVE;
    described->record.section = is_large ? SHN_XINDEX : index;
    described->section_index = is_large ? index : 0;
}

struct output_symbol describe_section_symbol(const struct options *options,
                                             const struct output_section *output)
{
    struct output_symbol described = { .record = { .info = ELF64_ST_INFO(STB_LOCAL, STT_SECTION) } };
    /* In a relocatable output, values are offsets, even if a script gave the section an address. */
    if (options->kind != OUTPUT_RELOCATABLE)
        described.record.value = output->address;
    set_section(&described, output);
    return described;
}

static struct output_symbol describe_import(const struct slots *slots, uint32_t id, bool for_loader)
{
    const struct layout *layout = slots->layout;
    const struct symbol *symbol = &layout->program->symbols[id];
    const struct elf_symbol *original = symbol_record(layout->program, symbol);
    unsigned needs = needs_of(slots->requests, id);
    /* -u does not make the code's weak references strong, or the program could not be loaded. */
    bool asked_for = symbol->file == INTERNAL_OBJECT && symbol->strength == STRENGTH_UNDEFINED && !needs;
    bool is_weak = !(symbol->flags & SYMBOL_REQUIRED) && !asked_for;
    struct output_symbol described = {
        .record = { .info = ELF64_ST_INFO(is_weak ? STB_WEAK : STB_GLOBAL, symbol->type),
                    .other = symbol->visibility | variant_call_flag_of(slots, id) },
    };
    if (needs & NEED_COPY) {
        described.record.info = ELF64_ST_INFO(symbol_binding(original), symbol->type);
        described.record.size = original->size;
        set_section(&described, output_of(layout, synthetic_id(slots_of(slots, id)->copy_section)));
    }
    if ((needs & NEED_COPY) || ((needs & NEED_CANONICAL_PLT) && for_loader))
        described.record.value = layout->symbol_addresses[id];
    return described;
}

static unsigned binding_of(const struct program *program, const struct symbol *symbol,
                           const struct elf_symbol *original)
{
    if (symbol->flags & SYMBOL_LOCALIZED)
        return STB_LOCAL;
    unsigned binding = symbol_binding(original);
    return binding == STB_GNU_UNIQUE && !program->options->gnu_unique ? STB_GLOBAL : binding;
}

struct output_symbol describe_symbol(const struct slots *slots, uint32_t id, bool for_loader)
{
    const struct layout *layout = slots->layout;
    const struct program *program = layout->program;
    const struct symbol *symbol = &program->symbols[id];
    if (!is_defined_here(symbol))
        return describe_import(slots, id, for_loader);

    const struct elf_symbol *original = symbol_record(program, symbol);
    unsigned binding = binding_of(program, symbol, original);
    struct output_symbol described = {
        .record = {
            .info = ELF64_ST_INFO(binding, symbol->type),
            .other = id < program->global_count ? (original->other & ~3) | symbol->visibility : original->other,
            .value = layout->symbol_addresses[id] - (symbol->flags & SYMBOL_TLS ? layout->tls.address : 0),
            .size = symbol->strength == STRENGTH_COMMON ? shape_of_common(program, id).size
                        : size_after_shrinking(program, symbol->section, original->value, original->size),
        },
    };
    if (for_loader)
        described.record.other |= variant_call_flag_of(slots, id);
    const struct output_section *output = output_of_symbol(layout, symbol);
    /* The bounds of a table that is left out, such as __rela_iplt_start, may lie in no section at all. */
    bool is_adrift = UNLIKELY(symbol->strength == STRENGTH_LINKER) && symbol->section && output
                     && output->omitted && program->options->kind == OUTPUT_EXECUTABLE;
    set_section(&described, is_adrift ? NULL : output);
    if (UNLIKELY(program->options->kind == OUTPUT_RELOCATABLE)) {
        if (symbol->strength == STRENGTH_COMMON && !symbol->section) {
            struct elf_symbol merged = merged_common(program, id);
            described.record.section = merged.section;
            described.record.value = merged.value;
        } else {
            described.record.value = layout->symbol_addresses[id] - (output ? output->address : 0);
        }
    }
    if (UNLIKELY(symbol->flags & SYMBOL_IFUNC) && (needs_of(slots->requests, id) & NEED_CANONICAL_PLT)) {
        /* This IFUNC has a canonical PLT entry. .dynsym gives that entry, so that all modules agree on the
         * address. .symtab gives the resolver, which debuggers expect. */
        if (for_loader) {
            described.record.info = ELF64_ST_INFO(binding, STT_FUNC);
            described.record.size = 0;
            set_section(&described, output_of(layout, called_plt(layout)));
        } else {
            described.record.value = slots_of(slots, id)->resolver;
        }
    }
    return described;
}
