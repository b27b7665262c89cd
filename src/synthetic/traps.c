/* Generates the functions of --unresolved-symbols=trap. One section holds the constants, the messages and
 * then the code, so it needs no relocations. */
#include "synthetic/traps.h"

#include "symbols/describe.h"
#include "symbols/internal.h"
#include "symbols/missing_functions.h"
#include "targets/system_calls.h"

enum {
    /* These hold for Linux on every target. */
    STANDARD_ERROR = 2,
    ABORT_SIGNAL = 6,
    SIGNAL_SET_SIZE = 8,
    SIGNAL_ACTION_SIZE = 32, /* The largest on any target. All zeros ask for the default action. */

    ABORT_SET_OFFSET = 0,
    DEFAULT_ACTION_OFFSET = SIGNAL_SET_SIZE,
    TRAP_ALIGNMENT = 16,
};

static void append_zeros(byte_vector *code, size_t count)
{
    if (count)
        memset(EXTEND(code, count), 0, count);
}

/* Appends a function that prints the message and raises SIGABRT. As with abort(), a handler runs first, but
 * neither it nor a signal mask can keep the program alive. */
static void append_trap(byte_vector *code, const struct system_calls *system, uint32_t message, uint32_t size)
{
    const struct operand signal = { OPERAND_NUMBER, ABORT_SIGNAL };
    const struct operand null = { OPERAND_NUMBER, 0 };
    const struct operand set_size = { OPERAND_NUMBER, SIGNAL_SET_SIZE };
    const struct operand thread = { OPERAND_LAST_RESULT, 0 };
    /* clang-format off */
    const struct system_call calls[] = {
        { CALL_WRITE, { { OPERAND_NUMBER, STANDARD_ERROR }, { OPERAND_ADDRESS, message }, { OPERAND_NUMBER, size } } },
        { CALL_RT_SIGPROCMASK, { { OPERAND_NUMBER, system->unblock }, { OPERAND_ADDRESS, ABORT_SET_OFFSET }, null, set_size } },
        { .name = CALL_GETTID },
        { CALL_TKILL, { thread, signal } },
        { CALL_RT_SIGACTION, { signal, { OPERAND_ADDRESS, DEFAULT_ACTION_OFFSET }, null, set_size } },
        { .name = CALL_GETTID },
        { CALL_TKILL, { thread, signal } },
    };
    /* clang-format on */
    append_code(code, system->function_start, strlen(system->function_start));
    for (size_t i = 0; i < ARRAY_LENGTH(calls); i++)
        system->append(code, system->numbers[calls[i].name], &calls[i]);
    append_code(code, system->illegal_instruction, sizeof system->illegal_instruction);
}

/* Returns the offset of each message, followed by the end of the last. */
static const uint32_t *append_messages(byte_vector *code, const struct program *program, id_vector functions)
{
    uint32_t *offsets = NEW_ARRAY(uint32_t, functions.count + 1);
    offsets[0] = code->count;
    for (size_t i = 0; i < functions.count; i++) {
        const char *message =
            format_text("gild: call to undefined function: %s\n", readable_name(program, functions.items[i]));
        append_code(code, message, strlen(message));
        offsets[i + 1] = code->count;
    }
    return offsets;
}

static void drop_met_needs(struct program *program)
{
    size_t count = 0;
    FOR_EACH(need, &program->unmet_needs) {
        if (!(program->symbols[need->symbol].flags & SYMBOL_EXPORTED))
            program->unmet_needs.items[count++] = *need;
    }
    program->unmet_needs.count = count;
}

void trap_missing_functions(struct program *program)
{
    id_vector functions =
        program->options->trap_unresolved ? find_missing_functions(program) : (id_vector){ 0 };
    if (functions.count == 0)
        return;
    /* Only the traps that a library needs are exported. Any other might preempt a definition that the loader
     * would have found. */
    bool *is_needed_by_library = NEW_ARRAY(bool, program->global_count);
    FOR_EACH(need, &program->unmet_needs)
        is_needed_by_library[need->symbol] = true;

    const struct elf_format *format = program->target->format;
    byte_vector code = { 0 };
    append_zeros(&code, SIGNAL_SET_SIZE + SIGNAL_ACTION_SIZE);
    write_number(format, code.items + ABORT_SET_OFFSET, format->word_size, 1U << (ABORT_SIGNAL - 1));
    const uint32_t *messages = append_messages(&code, program, functions);
    uint32_t section =
        add_internal_section(program, (struct section_shape){ ".text", SHT_PROGBITS,
                                                              SHF_ALLOC | SHF_EXECINSTR, TRAP_ALIGNMENT, 0 });
    for (size_t i = 0; i < functions.count; i++) {
        uint32_t id = functions.items[i];
        append_zeros(&code, align_up(code.count, TRAP_ALIGNMENT) - code.count);
        size_t start = code.count;
        append_trap(&code, program->target->system_calls, messages[i], messages[i + 1] - messages[i]);
        uint8_t visibility = is_needed_by_library[id] ? STV_DEFAULT : STV_HIDDEN;
        uint32_t index = define_linker_symbol(
            program, id,
            (struct linker_definition){ .section = section, .type = STT_FUNC, .visibility = visibility });
        WRITABLE_AT(program->internal_symbols.items, index).value = start;
        WRITABLE_AT(program->internal_symbols.items, index).size = code.count - start;
    }
    if (code.count > INT32_MAX)
        fatal("the traps for %zu missing functions would take more than 2 GiB", functions.count);
    WRITABLE_AT(program->sections, section).contents = code.items;
    WRITABLE_AT(program->sections, section).size = code.count;
    drop_met_needs(program);
}
