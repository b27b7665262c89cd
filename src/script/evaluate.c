#include "script/evaluate.h"

#include "base/arena.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    HEX_DIGITS_IN_VALUE = 16,
    COMPUTED_FILL_SIZE = 4,
};

static struct script_value value_of(struct evaluation *evaluation, const struct expression *expression);

static struct script_value number(uint64_t value)
{
    return (struct script_value){ VALUE_NUMBER, value, NULL };
}

static struct script_value absolute(uint64_t address)
{
    return (struct script_value){ VALUE_ABSOLUTE, address, NULL };
}

static struct script_value relative(const void *section, uint64_t offset)
{
    return (struct script_value){ VALUE_RELATIVE, offset, section };
}

/* Only an expression's first failure is reported: the others may follow from it. */
PRINTF_LIKE(3)
static struct script_value fail(struct evaluation *evaluation, const struct expression *expression,
                                const char *format, ...)
{
    if (evaluation->final_pass && !evaluation->failed) {
        va_list arguments;
        va_start(arguments, format);
        report_script_error(expression->location, "%s", format_text_from_list(format, arguments));
        va_end(arguments);
    }
    evaluation->failed = true;
    return number(0);
}

static uint64_t start_of(const struct evaluation *evaluation, const void *section)
{
    return section ? evaluation->queries->extent_of(evaluation->context, section).address : 0;
}

static uint64_t address_of(const struct evaluation *evaluation, struct script_value value)
{
    return start_of(evaluation, value.section) + value.value;
}

static struct script_value make_absolute(struct evaluation *evaluation, struct script_value value)
{
    evaluation->follows_dot = false;
    return absolute(address_of(evaluation, value));
}

/* Expresses an address in the same way as the location counter: relative to the current section, if any. */
static struct script_value like_dot(struct evaluation *evaluation, uint64_t address)
{
    evaluation->follows_dot = true;
    if (!evaluation->section)
        return absolute(address);
    return relative(evaluation->section, address - start_of(evaluation, evaluation->section));
}

/* GNU ld's traditional rule: outside output sections, a number is an absolute address. Within them,
 * and everywhere with SANE_EXPR, an absolute symbol is a number instead. */
static struct script_value plain_value(const struct evaluation *evaluation, uint64_t value)
{
    return evaluation->section || evaluation->sane_expressions ? number(value) : absolute(value);
}

/* The step need not be a power of two. */
static uint64_t round_up(uint64_t value, uint64_t step)
{
    return step <= 1 ? value : (value + step - 1) / step * step;
}

static struct script_value value_of_literal(struct evaluation *evaluation, const struct expression *literal)
{
    const char *digits = literal->hex_digits;
    if (digits && strlen(digits + strspn(digits, "0")) > HEX_DIGITS_IN_VALUE)
        return fail(evaluation, literal, "the number does not fit in 64 bits");
    return number(literal->number);
}

static struct script_value value_of_symbol(struct evaluation *evaluation, const struct expression *symbol)
{
    struct script_value value;
    if (!evaluation->queries->find_symbol(evaluation->context, symbol->name, &value))
        return fail(evaluation, symbol, "undefined symbol '%.200s' referenced in expression", symbol->name);
    const struct script_queries *queries = evaluation->queries;
    bool has_mode =
        queries->is_function_with_mode && queries->is_function_with_mode(evaluation->context, symbol->name);
    evaluation->symbols_read++;
    evaluation->mode_bit = has_mode ? address_of(evaluation, value) & 1 : 0;
    value.value -= evaluation->mode_bit;
    return value.kind == VALUE_RELATIVE ? value : plain_value(evaluation, value.value);
}

static struct script_value ask_about_section(struct evaluation *evaluation, const struct expression *call)
{
    const void *section = evaluation->queries->find_section(evaluation->context, call->name);
    bool asks_for_address = call->kind == EXPRESSION_ADDR || call->kind == EXPRESSION_LOADADDR;
    if (!section && !asks_for_address && text_equals(call->name, NEXT_SECTION))
        return number(0);
    if (!section)
        return fail(evaluation, call, "undefined section '%.200s' referenced in expression", call->name);
    if (call->kind == EXPRESSION_ADDR)
        return relative(section, 0);
    struct section_extent extent = evaluation->queries->extent_of(evaluation->context, section);
    if (call->kind == EXPRESSION_LOADADDR)
        return absolute(extent.load_address);
    return number(call->kind == EXPRESSION_SIZEOF ? extent.size : extent.alignment);
}

static struct script_value ask_about_region(struct evaluation *evaluation, const struct expression *call)
{
    uint64_t origin;
    uint64_t length;
    if (!evaluation->queries->find_region(evaluation->context, call->name, &origin, &length))
        return fail(evaluation, call, "undefined memory region '%.200s' referenced in expression",
                    call->name);
    return call->kind == EXPRESSION_ORIGIN ? like_dot(evaluation, origin) : number(length);
}

static struct script_value value_of_segment_start(struct evaluation *evaluation,
                                                  const struct expression *call)
{
    uint64_t address;
    if (!evaluation->queries->find_segment_start(evaluation->context, call->name, &address))
        address = value_of(evaluation, call->operands[0]).value;
    return like_dot(evaluation, address);
}

static struct script_value value_of_data_segment_call(struct evaluation *evaluation,
                                                      const struct expression *call)
{
    const struct script_queries *queries = evaluation->queries;
    if (evaluation->section)
        return fail(evaluation, call, "this function cannot be used within an output section");
    uint64_t first = address_of(evaluation, value_of(evaluation, call->operands[0]));
    if (call->kind == EXPRESSION_DATA_SEGMENT_END) {
        queries->data_segment_end(evaluation->context, first);
        return absolute(first);
    }
    uint64_t second = address_of(evaluation, value_of(evaluation, call->operands[1]));
    if (call->kind == EXPRESSION_DATA_SEGMENT_RELRO_END)
        return absolute(queries->data_segment_relro_end(evaluation->context, first, second));
    if (!is_power_of_two(first) || !is_power_of_two(second))
        return fail(evaluation, call, "the page sizes %#" PRIx64 " and %#" PRIx64 " must be powers of two",
                    first, second);
    return absolute(queries->data_segment_align(evaluation->context, evaluation->dot, first, second));
}

static struct script_value value_of_unary(struct evaluation *evaluation, const struct expression *expression)
{
    struct script_value operand = value_of(evaluation, expression->operands[0]);
    switch (expression->kind) {
    case EXPRESSION_NEGATE:
        operand.value = -operand.value;
        return operand;
    case EXPRESSION_COMPLEMENT:
        operand.value = ~operand.value;
        return operand;
    case EXPRESSION_NOT:
        operand.value = !operand.value;
        return operand;
    case EXPRESSION_ABSOLUTE:
        return make_absolute(evaluation, operand);
    case EXPRESSION_ALIGN_DOT:
        return like_dot(evaluation, round_up(evaluation->dot, operand.value));
    case EXPRESSION_NEXT:
        return absolute(round_up(evaluation->dot, make_absolute(evaluation, operand).value));
    case EXPRESSION_LOG2CEIL:
        return number(log2_ceiling(operand.value));
    case EXPRESSION_ASSERT:
    default:
        if (operand.value == 0 && evaluation->final_pass && !evaluation->failed)
            report_script_error(expression->location, "%s", expression->name);
        return operand;
    }
}

/* Division is signed, as in GNU ld. Dividing by -1 is set apart because it can overflow. */
static uint64_t divide(struct evaluation *evaluation, const struct expression *expression, uint64_t left,
                       uint64_t right)
{
    bool wants_remainder = expression->kind == EXPRESSION_REMAINDER;
    if (right == 0)
        return fail(evaluation, expression, "division by zero").value;
    if (right == UINT64_MAX)
        return wants_remainder ? 0 : -left;
    return wants_remainder ? (int64_t)left % (int64_t)right : (int64_t)left / (int64_t)right;
}

static uint64_t compute(struct evaluation *evaluation, const struct expression *expression, uint64_t left,
                        uint64_t right)
{
    switch (expression->kind) {
    case EXPRESSION_MULTIPLY:
        return left * right;
    case EXPRESSION_ADD:
        return left + right;
    case EXPRESSION_SUBTRACT:
        return left - right;
    case EXPRESSION_SHIFT_LEFT: /* The count wraps, as it does for GNU ld on common hosts. */
        return left << right % 64;
    case EXPRESSION_SHIFT_RIGHT:
        return left >> right % 64;
    case EXPRESSION_BIT_AND:
        return left & right;
    case EXPRESSION_BIT_XOR:
        return left ^ right;
    case EXPRESSION_BIT_OR:
        return left | right;
    case EXPRESSION_LESS:
        return left < right;
    case EXPRESSION_LESS_OR_EQUAL:
        return left <= right;
    case EXPRESSION_GREATER:
        return left > right;
    case EXPRESSION_GREATER_OR_EQUAL:
        return left >= right;
    case EXPRESSION_EQUAL:
        return left == right;
    case EXPRESSION_NOT_EQUAL:
        return left != right;
    case EXPRESSION_AND:
        return left && right;
    case EXPRESSION_OR:
        return left || right;
    case EXPRESSION_MAX:
        return MAX(left, right);
    case EXPRESSION_MIN:
        return MIN(left, right);
    case EXPRESSION_ALIGN:
        return round_up(left, right);
    case EXPRESSION_DIVIDE:
    case EXPRESSION_REMAINDER:
    default:
        return divide(evaluation, expression, left, right);
    }
}

static bool gives_truth_value(enum expression_kind kind)
{
    return kind == EXPRESSION_LESS || kind == EXPRESSION_LESS_OR_EQUAL || kind == EXPRESSION_GREATER
           || kind == EXPRESSION_GREATER_OR_EQUAL || kind == EXPRESSION_EQUAL || kind == EXPRESSION_NOT_EQUAL
           || kind == EXPRESSION_AND || kind == EXPRESSION_OR;
}

static bool gives_position(enum expression_kind kind)
{
    return kind == EXPRESSION_MAX || kind == EXPRESSION_MIN || kind == EXPRESSION_ALIGN;
}

/* Operators work on offsets. A number joins the other operand's section; two addresses that lie in
 * different sections become absolute first. Arithmetic on two addresses gives no address. */
static struct script_value value_of_binary(struct evaluation *evaluation, const struct expression *expression)
{
    struct script_value left = value_of(evaluation, expression->operands[0]);
    struct script_value right = value_of(evaluation, expression->operands[1]);
    if (left.kind != VALUE_NUMBER && right.kind != VALUE_NUMBER && left.section != right.section) {
        left = make_absolute(evaluation, left);
        right = make_absolute(evaluation, right);
    }
    struct script_value result = left.kind == VALUE_NUMBER ? right : left;
    result.value = compute(evaluation, expression, left.value, right.value);
    if (gives_truth_value(expression->kind))
        return number(result.value);
    if (left.kind == right.kind && !gives_position(expression->kind))
        return plain_value(evaluation, result.value);
    return result;
}

static struct script_value value_of_conditional(struct evaluation *evaluation,
                                                const struct expression *const *operands)
{
    unsigned symbols_read = evaluation->symbols_read;
    uint64_t mode_bit = evaluation->mode_bit;
    bool holds = value_of(evaluation, operands[0]).value;
    evaluation->symbols_read = symbols_read;
    evaluation->mode_bit = mode_bit;
    return value_of(evaluation, operands[holds ? 1 : 2]);
}

static struct script_value value_by_kind(struct evaluation *evaluation, const struct expression *expression)
{
    const struct expression *const *operands = expression->operands;
    switch (expression->kind) {
    case EXPRESSION_NUMBER:
        return value_of_literal(evaluation, expression);
    case EXPRESSION_DOT:
        return like_dot(evaluation, evaluation->dot);
    case EXPRESSION_SIZEOF_HEADERS:
        return number(evaluation->queries->size_of_headers(evaluation->context));
    case EXPRESSION_MAX_PAGE_SIZE:
        return number(evaluation->max_page_size);
    case EXPRESSION_COMMON_PAGE_SIZE:
        return number(evaluation->common_page_size);
    case EXPRESSION_SYMBOL:
        return value_of_symbol(evaluation, expression);
    case EXPRESSION_DEFINED:
        return number(evaluation->queries->is_defined(evaluation->context, expression->name));
    case EXPRESSION_ADDR:
    case EXPRESSION_LOADADDR:
    case EXPRESSION_SIZEOF:
    case EXPRESSION_ALIGNOF:
        return ask_about_section(evaluation, expression);
    case EXPRESSION_ORIGIN:
    case EXPRESSION_LENGTH:
        return ask_about_region(evaluation, expression);
    case EXPRESSION_SEGMENT_START:
        return value_of_segment_start(evaluation, expression);
    case EXPRESSION_DATA_SEGMENT_ALIGN:
    case EXPRESSION_DATA_SEGMENT_RELRO_END:
    case EXPRESSION_DATA_SEGMENT_END:
        return value_of_data_segment_call(evaluation, expression);
    case EXPRESSION_CONDITIONAL:
        return value_of_conditional(evaluation, operands);
    default:
        return operands[1] ? value_of_binary(evaluation, expression) : value_of_unary(evaluation, expression);
    }
}

static struct script_value value_of(struct evaluation *evaluation, const struct expression *expression)
{
    struct script_value value = value_by_kind(evaluation, expression);
    return expression->is_constant ? plain_value(evaluation, value.value) : value;
}

static void forget_latest_call(struct evaluation *evaluation)
{
    evaluation->failed = false;
    evaluation->symbols_read = 0;
    evaluation->follows_dot = false;
}

struct script_value evaluate(struct evaluation *evaluation, const struct expression *expression)
{
    forget_latest_call(evaluation);
    struct script_value value = value_of(evaluation, expression);
    evaluation->follows_dot &=
        evaluation->section ? value.kind == VALUE_ABSOLUTE : value.kind != VALUE_RELATIVE;
    return value;
}

uint64_t evaluate_to_integer(struct evaluation *evaluation, const struct expression *expression)
{
    return address_of(evaluation, evaluate(evaluation, expression));
}

static struct script_value evaluate_position(struct evaluation *evaluation,
                                             const struct expression *expression)
{
    struct script_value value = evaluate(evaluation, expression);
    if (value.kind != VALUE_NUMBER)
        return value;
    return evaluation->section ? relative(evaluation->section, value.value) : absolute(value.value);
}

struct script_value evaluate_symbol_value(struct evaluation *evaluation, const struct expression *expression)
{
    struct script_value value = evaluate_position(evaluation, expression);
    if (evaluation->symbols_read == 1 && evaluation->mode_bit)
        value.value += ~address_of(evaluation, value) & 1;
    return value;
}

void move_dot(struct evaluation *evaluation, const struct expression *expression)
{
    uint64_t address = address_of(evaluation, evaluate_position(evaluation, expression));
    if (evaluation->section && address < evaluation->dot)
        fail(evaluation, expression,
             "cannot move location counter backwards (from %#" PRIx64 " to %#" PRIx64 ")", evaluation->dot,
             address);
    if (!evaluation->failed)
        evaluation->dot = address;
}

/* An odd number of digits gets a zero in front. */
static struct fill_pattern pattern_of_digits(const char *digits)
{
    size_t count = strlen(digits);
    size_t size = divide_rounding_up(count, 2);
    uint8_t *bytes = allocate(size);
    for (size_t i = 0; i < count; i++) {
        uint8_t *byte = &bytes[(i + count % 2) / 2];
        *byte = *byte << 4 | strtoul((char[]){ digits[i], '\0' }, NULL, 16);
    }
    return (struct fill_pattern){ bytes, size };
}

struct fill_pattern evaluate_fill(struct evaluation *evaluation, const struct expression *expression)
{
    forget_latest_call(evaluation);
    if (expression->hex_digits)
        return pattern_of_digits(expression->hex_digits);
    uint32_t value = evaluate_to_integer(evaluation, expression);
    return pattern_of_digits(format_text("%0*" PRIx32, 2 * COMPUTED_FILL_SIZE, value));
}
