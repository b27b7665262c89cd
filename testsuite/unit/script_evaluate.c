#include "script/evaluate.h"
#include "script_support.h"

static const struct section_extent text = { 0x1000, 0x8000, 0x20, 16 };
static const struct section_extent data = { 0x2000, 0x2000, 0x10, 8 };

static bool find_symbol(void *context, const char *name, struct script_value *value)
{
    (void)context;
    if (text_equals(name, "code"))
        *value = (struct script_value){ VALUE_RELATIVE, 4, &text };
    else if (text_equals(name, "fixed"))
        *value = (struct script_value){ VALUE_ABSOLUTE, 0x100, NULL };
    else
        return false;
    return true;
}

static bool is_defined(void *context, const char *name)
{
    return find_symbol(context, name, &(struct script_value){ 0 });
}

static const void *find_section(void *context, const char *name)
{
    (void)context;
    return text_equals(name, ".text") ? &text : NULL;
}

static struct section_extent extent_of(void *context, const void *section)
{
    (void)context;
    return *(const struct section_extent *)section;
}

static const struct script_queries queries = {
    .find_symbol = find_symbol,
    .is_defined = is_defined,
    .find_section = find_section,
    .extent_of = extent_of,
};

static struct evaluation *within(const void *section)
{
    struct evaluation evaluation = { .queries = &queries, .dot = 0x2004, .section = section };
    return copy_of(&evaluation, sizeof evaluation);
}

static const struct expression *expression(const char *source)
{
    return parsed(format_text("x = %s;", source))->statements.items[0].assignment.value;
}

static void expect_value(struct evaluation *evaluation, const char *source, const void *section,
                         uint64_t value)
{
    struct script_value result = evaluate_symbol_value(evaluation, expression(source));
    cr_expect(!evaluation->failed && result.section == section && result.value == value, "%s gave %#llx",
              source, (unsigned long long)result.value);
}

Test(script_evaluate, numbers_and_operators)
{
    static const struct {
        const char *source;
        uint64_t value;
    } cases[] = {
        { "010 + 0x10 + $10 + 10", 50 },
        { "10h + 10o + 10b + 10d + FFh", 291 },
        { "0x1b + 2K + 0x1m", 0x1b + 2 * KIB + MIB },
        { "1 + 2 * 3 << 1 | 1", 15 },
        { "1 < 2 == 1 && !0 || 0", 1 },
        { "0 ? 1 : 0 ? 2 : 6 ^ 5 & 3", 7 },
        { "-7 / 2", -3 },
        { "-7 % 2", -1 },
        { "(1 << 63) / -1", 1ULL << 63 },
        { "1 << 64", 1 },
        { "ALIGN(10, 3) + ALIGN(5, 0)", 17 },
        { "LOG2CEIL(0) + LOG2CEIL(5)", 3 },
        { "MAX(1, -1) + MIN(1, 2)", 0 },
        { "DEFINED(absent) ? absent : fixed/2", 0x80 },
        { "LOADADDR(.text) + SIZEOF(.text) + ALIGNOF(.text)", 0x8030 },
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
        expect_value(within(NULL), cases[i].source, NULL, cases[i].value);
}

Test(script_evaluate, sections_of_values)
{
    expect_value(within(NULL), "code", &text, 4);
    expect_value(within(NULL), "code + 1", NULL, 0x1005);
    expect_value(within(NULL), "ADDR(.text) + SIZEOF(.text)", &text, 0x20);
    expect_value(within(NULL), "code + LOG2CEIL(4)", NULL, 0x1006);
    expect_value(within(&data), "code + 1", &text, 5);
    expect_value(within(&data), "fixed", &data, 0x100);
    expect_value(within(&data), "ALIGN(16)", &data, 0x10);
    expect_value(within(&data), "ABSOLUTE(.)", NULL, 0x2004);
    expect_value(within(&data), ". - code", &data, 0x1000);
    struct evaluation *sane = within(NULL);
    sane->sane_expressions = true;
    expect_value(sane, "code + 1", &text, 5);
}

Test(script_evaluate, dot)
{
    struct evaluation *outside = within(NULL);
    evaluate(outside, expression(". + 1"));
    cr_assert(outside->follows_dot);
    evaluate(outside, expression("ABSOLUTE(.)"));
    cr_assert_not(outside->follows_dot);

    struct evaluation *inside = within(&data);
    move_dot(inside, expression("8"));
    cr_assert_eq(inside->dot, 0x2008);
    move_dot(inside, expression("4"));
    cr_assert(inside->failed && inside->dot == 0x2008);
}

Test(script_evaluate, errors_wait_for_the_final_pass)
{
    static const char *const cases[][2] = {
        { "1 % 0", "division by zero" },
        { "absent", "undefined symbol 'absent'" },
        { "SIZEOF(.absent)", "undefined section '.absent'" },
        { "ASSERT(0, \"too big\")", "too big" },
        { "0x10000000000000000", "does not fit" },
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        struct evaluation *evaluation = within(NULL);
        evaluate(evaluation, expression(cases[i][0]));
        cr_assert_str_empty(take_messages());
        evaluation->final_pass = true;
        evaluate(evaluation, expression(cases[i][0]));
        expect_message(cases[i][1]);
    }
}

static void expect_fill(const char *source, const char *bytes, size_t size)
{
    struct fill_pattern fill = evaluate_fill(within(NULL), expression(source));
    cr_expect(fill.size == size && memcmp(fill.bytes, bytes, size) == 0, "%s", source);
}

Test(script_evaluate, fills)
{
    expect_fill("0x123", "\x01\x23", 2);
    expect_fill("0x0102030405060708ff", "\1\2\3\4\5\6\7\10\xff", 9);
    expect_fill("0x10 + 0x20", "\0\0\0\x30", 4);
}
