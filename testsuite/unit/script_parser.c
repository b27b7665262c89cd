#include "script/parse_assignment.h"
#include "script/parse_commands.h"
#include "script/parse_memory.h"
#include "script/visit_symbols.h"
#include "script_support.h"

#include <elf.h>
#include <stdlib.h>

static const struct section_description *section_at(const struct script *script, size_t index)
{
    cr_assert_eq(script->statements.items[index].kind, STATEMENT_OUTPUT_SECTION);
    return script->statements.items[index].output_section;
}

static const statement_vector *contents_of(const char *text)
{
    return &section_at(parsed(format_text("SECTIONS { .out : { %s } }", text)), 0)->statements;
}

Test(script_parser, inputs)
{
    const struct script *script = parsed("/* libc */ OUTPUT_FORMAT(elf64-x86-64)\r\n"
                                         "GROUP ( /lib/libc.so.6, =/a+b.a AS_NEEDED(-lmd \"c d\") )\r\n"
                                         "TARGET(binary) INPUT(\xc3\xa9.o) # the end");
    const char *summary = "";
    FOR_EACH(input, &script->inputs)
        summary = format_text("%s%c%s%s ", summary, "FL()"[input->kind], input -> as_needed ? "?" : "",
                              input->name ? input->name : "");
    cr_assert_str_eq(summary, "( F/lib/libc.so.6 F=/a+b.a L?md F?c d ) F\xc3\xa9.o ");
    cr_assert_str_eq(script->format.name, "elf64-x86-64");
    cr_assert_null(script->inputs.items[1].format);
    cr_assert_str_eq(script->inputs.items[6].format, "binary");
}

Test(script_parser, commands)
{
    const struct script *script = parsed(
        "OUTPUT_FORMAT(a,b,c) OUTPUT_ARCH(i386:x86-64) ENTRY(one) SEARCH_DIR(\"=/lib\"); EXTERN(x, y z)"
        "STARTUP(crt0.o) OUTPUT(out) FORCE_COMMON_ALLOCATION LD_FEATURE(\"SANE_EXPR\")"
        "NOCROSSREFS_TO(.a .b) VERSION { V { x; }; } SECTIONS { ENTRY(two) } INSERT AFTER .text");
    cr_assert_str_eq(script->format.name, "a");
    cr_assert_str_eq(script->architecture.name, "i386:x86-64");
    cr_assert_str_eq(script->entry.name, "two");
    cr_assert_eq(script->undefined_symbols.count, 3);
    cr_assert(script->force_common_allocation && script->sane_expressions && script->has_insert);
    cr_assert(script->cross_reference_rules.items[0].only_to_first);
    cr_assert_eq(script->versions.nodes.count, 1);
    cr_assert(script->statements.items[0].insertion.after);
}

Test(script_parser, memory_and_segments)
{
    const struct script *script = parsed("MEMORY { rom (rx!w) : ORIGIN = 0, LENGTH = 4K ram : o = 1M l = 8 }"
                                         "REGION_ALIAS(\"code\", rom)"
                                         "PHDRS { text PT_LOAD FILEHDR PHDRS FLAGS(5); other 0x70 AT(1); }");
    const struct memory_region *rom = find_memory_region(script, "code");
    cr_assert_eq(rom, script->regions.items[0]);
    cr_assert_eq(rom->attributes, REGION_READ_ONLY | REGION_EXECUTABLE);
    cr_assert_eq(rom->negated_attributes, REGION_WRITABLE);
    cr_assert_eq(find_memory_region(script, "ram")->origin->number, MIB);
    cr_assert_eq(script->segments.items[0].type->number, PT_LOAD);
    cr_assert(script->segments.items[0].has_program_headers);
    cr_assert_eq(script->segments.items[1].load_address->number, 1);
}

Test(script_parser, output_sections)
{
    const struct script *script = parsed(
        "SECTIONS { .note.GNU-stack (1 + 2) (NOLOAD) : AT(3) ALIGN(4) SUBALIGN(5) ONLY_IF_RW {} >r :a :b"
        " =0x90 /DISCARD/ : { *(.x) } .b (READONLY (TYPE = SHT_NOTE)) : {} AT>rom, .c start (INFO): {} }");
    const struct section_description *first = section_at(script, 0);
    cr_assert_str_eq(first->name, ".note.GNU-stack");
    cr_assert(first->no_load && first->address->kind == EXPRESSION_ADD);
    cr_assert_eq(first->input_alignment->number, 5);
    cr_assert_eq(first->constraint, CONSTRAINT_ONLY_IF_WRITABLE);
    cr_assert_eq(first->segments.count, 2);
    cr_assert_str_eq(first->fill->hex_digits, "90");
    cr_assert(section_at(script, 1)->discard);
    cr_assert(section_at(script, 2)->read_only && section_at(script, 2)->type->number == SHT_NOTE);
    cr_assert_str_eq(section_at(script, 2)->region, "rom");
    cr_assert(section_at(script, 3)->not_allocated);
}

Test(script_parser, input_patterns)
{
    const statement_vector *contents = contents_of(
        "KEEP(INPUT_SECTION_FLAGS(SHF_ALLOC & !SHF_WRITE) SORT(lib*.a:)(.a, SORT(SORT_BY_ALIGNMENT("
        "EXCLUDE_FILE(:x.o y.o) .b.[0-9]*)))) dir/*.o SORT(CONSTRUCTORS) [ .c ]");
    cr_assert_eq(contents->count, 3);
    const struct input_sections *inputs = contents->items[0].input_sections;
    cr_assert(inputs->keep && inputs->sort_files);
    cr_assert(inputs->required_flags == SHF_ALLOC && inputs->forbidden_flags == SHF_WRITE);
    cr_assert_str_eq(inputs->file.archive, "lib*.a");
    cr_assert_str_eq(inputs->file.name, "*");
    cr_assert_str_eq(inputs->sections.items[0].name, ".a");
    const struct section_pattern *pattern = &inputs->sections.items[1];
    cr_assert_str_eq(pattern->name, ".b.[0-9]*");
    cr_assert(pattern->sort == SORT_BY_NAME && pattern->then_sort == SORT_BY_ALIGNMENT);
    cr_assert_str_eq(pattern->excluded_files.items[0].archive, "");
    cr_assert_str_eq(contents->items[1].input_sections->file.name, "dir/*.o");
    cr_assert_str_eq(contents->items[2].input_sections->sections.items[0].name, ".c");
}

Test(script_parser, data_and_assignments)
{
    const statement_vector *contents =
        contents_of("SHORT(1) FILL(2); ASCIZ \"a\\n\\101\" .+=4; a-b = 1; a-=1;");
    cr_assert_eq(contents->items[0].data.size, 2);
    cr_assert_eq(contents->items[1].fill->number, 2);
    cr_assert_str_eq(contents->items[2].string, "a\nA");
    cr_assert_null(contents->items[3].assignment.symbol);
    cr_assert_str_eq(contents->items[4].assignment.symbol, "a-b");
    cr_assert_eq(contents->items[5].assignment.value->kind, EXPRESSION_SUBTRACT);
}

Test(script_parser, overlay)
{
    const struct script *script = parsed(
        "SECTIONS { OVERLAY 0x1000 : NOCROSSREFS AT(0x4000) { .one { *(.a) } .two { *(.b) } =1 } >r =2 }");
    cr_assert_eq(section_at(script, 0)->load_address->number, 0x4000);
    cr_assert_eq(section_at(script, 0)->fill->number, 2);
    cr_assert_str_eq(script->statements.items[2].assignment.symbol, "__load_stop_one");
    const struct section_description *second = section_at(script, 3);
    cr_assert(second->in_overlay && second->overlay_end && second->fill->number == 1);
    cr_assert_str_eq(second->address->name, ".one");
    cr_assert_eq(script->cross_reference_rules.count, 1);
}

static void note_assignment(void *log, const struct assignment *assignment, struct script_location location)
{
    (void)location;
    *(char **)log = format_text("%s%s%s%s= ", *(char **)log, assignment->provide ? "P:" : "",
                                assignment->hidden ? "H:" : "", assignment->symbol);
}

static void note_use(void *log, const struct symbol_use *use)
{
    *(char **)log = format_text("%s%s%s ", *(char **)log, use->name, use->only_tested ? "?" : "");
}

Test(script_parser, symbols_are_visited)
{
    struct script *script = parsed("PROVIDE_HIDDEN(p = DEFINED(q) ? r : .); SECTIONS { .a s : { LONG(t) } }");
    cr_assert(parse_defsym(script, "u=v+1"));
    const char *log = "";
    visit_script_symbols(script, &(struct script_symbol_visitor){ note_assignment, note_use, &log });
    cr_assert_str_eq(log, "q? r P:H:p= s t v u= ");
    cr_assert_not(parse_defsym(script, "u"));
    expect_message("--defsym:1:1: expected 'symbol=expression'");
}

Test(script_parser, errors_point_at_the_place)
{
    expect_refusal("SECTIONS {\r\n\tx = 1 +;\r\n}",
                   "test.ld:2:9: expected an expression, found ';'\n     x = 1 +;\n            ^\n");
    expect_refusal("x = 1 \033[2J", "found '?'\n    x = 1 ?[2J\n");
    expect_refusal("SECTIONS {\n", "test.ld:1:11: expected '}', found the end");
    expect_refusal("/* open", "to close this comment");
    expect_refusal("x = 1 /* open", "to close this comment");
    expect_refusal("SECTIONS { .a : { /* open", "to close this comment");
    expect_refusal("ENTRY(\"open", "to close this quotation");
    expect_refusal("x = 09;", "expected a number");
    expect_refusal("x = 99999999999999999999;", "does not fit");
    expect_refusal("PHDRS { a PT_LOD; }", "such as PT_LOAD");
    expect_refusal("PROVIDE(. = 1);", "cannot be provided");
    expect_refusal("REGION_ALIAS(a, b)", "no memory region 'b'");
}

Test(script_parser, depth_is_limited)
{
    const size_t count = 200000;
    expect_refusal(format_text("x = %s1;", repeated("(", count)), "levels deep");
    expect_refusal(format_text("x = %s1;", repeated("~", count)), "levels deep");
    expect_refusal(format_text("x = %s1;", repeated("1 ? 1 : ", count)), "levels deep");
    expect_refusal(format_text("x = y%s;", repeated(" + 1", count)), "chains more than");
    expect_refusal(format_text("INPUT(%s", repeated("AS_NEEDED(", count)), "levels deep");
    expect_refusal(format_text("VERSION { { %s", repeated("extern \"C\" {", count)), "levels deep");
}

static void write_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    fputs(text, file);
    fclose(file);
}

Test(script_parser, include)
{
    char directory[] = "/tmp/gild-test-XXXXXX";
    cr_assert(mkdtemp(directory));
    const char *path = format_text("%s/part.ld", directory);
    const char *text =
        format_text("SEARCH_DIR(%s) SECTIONS { INCLUDE part.ld .a : { INCLUDE part.ld } }", directory);
    write_file(path, "x = 1;");
    cr_expect_eq(section_at(parsed(text), 1)->statements.count, 1);
    write_file(path, "INCLUDE part.ld");
    expect_refusal(text, "part.ld:1:9: this script includes itself");
    unlink(path);
    rmdir(directory);
    expect_refusal(text, "cannot include part.ld");
}

Test(script_parser, every_truncation_parses_or_is_explained)
{
    const char *text =
        "MEMORY { r (rw) : o = 0, l = 1K } PHDRS { p PT_LOAD AT(1); } VERSION { V { local: \"a\"; }; }"
        "GROUP(a AS_NEEDED(-lb)) SECTIONS { .a 1 (TYPE=2) : AT(MAX(1, 2)) { PROVIDE(x = .); /* c */"
        "KEEP(*(SORT(EXCLUDE_FILE(a) .b))) ASCIZ \"\\1\" } >r :p =1 OVERLAY : { .o { LONG(1) } } }";
    for (size_t length = 0; length <= strlen(text); length++) {
        bool accepted = parse_script(NEW(struct script), "test.ld", copy_text(text, length), NULL);
        cr_assert_eq(accepted, !strstr(take_messages(), "error: test.ld:1:"));
    }
}
