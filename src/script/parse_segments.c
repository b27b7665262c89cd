#include "script/parse_segments.h"

#include "elf/constants.h"
#include "script/parse_expression.h"

static const struct named_constant segment_types[] = {
    NAMED(PT_LOAD),      NAMED(PT_NULL),      NAMED(PT_DYNAMIC),
    NAMED(PT_INTERP),    NAMED(PT_NOTE),      NAMED(PT_SHLIB),
    NAMED(PT_PHDR),      NAMED(PT_TLS),       NAMED(PT_GNU_EH_FRAME),
    NAMED(PT_GNU_STACK), NAMED(PT_GNU_RELRO), NAMED(PT_GNU_PROPERTY),
    { NULL, 0 },
};

static struct segment_description parse_segment(struct lexer *lexer)
{
    struct segment_description segment = { .location = here(lexer) };
    segment.name = expect_name(lexer, NAME_SECTION, "a segment name or '}'");
    segment.type = parse_constant_or_expression(lexer, segment_types, "PT_");
    while (list_continues(lexer, ";")) {
        if (accept_keyword(lexer, "FILEHDR"))
            segment.has_file_header = true;
        else if (accept_keyword(lexer, "PHDRS"))
            segment.has_program_headers = true;
        else if (accept_call(lexer, "AT"))
            segment.load_address = parse_last_argument(lexer);
        else if (accept_call(lexer, "FLAGS"))
            segment.flags = parse_last_argument(lexer);
        else
            fail_expecting(lexer, "FILEHDR, PHDRS, AT(...), FLAGS(...) or ';'");
    }
    return segment;
}

void parse_segments(struct parser *parser)
{
    parser->script->has_segments = true;
    while (list_continues(&parser->lexer, "}"))
        PUSH(&parser->script->segments, parse_segment(&parser->lexer));
}
