/* The options for the kind of output, and what it contains. */
#include "base/arena.h"
#include "base/text.h"
#include "options/parse.h"
#include "options/table.h"

#include <ctype.h>
#include <stdlib.h>

static const char *set_given_build_id(struct options *options, const char *digits)
{
    char *kept = allocate(strlen(digits) + 1);
    size_t count = 0;
    for (const char *digit = digits; *digit; digit++) {
        if (isxdigit((unsigned char)*digit))
            kept[count++] = *digit;
        else if (*digit != '-' && *digit != ':')
            return format_text("'%c' is not a hexadecimal digit", *digit);
    }
    options->build_id = BUILD_ID_GIVEN;
    options->given_build_id = kept;
    return count == 0 || count % 2 ? "it needs an even number of hexadecimal digits" : NULL;
}

static const char *set_build_id(struct options *options, const char *style)
{
    if (!style || text_equals(style, "tree") || text_equals(style, "xx"))
        style = "fast";
    if (starts_with(style, "0x") || starts_with(style, "0X"))
        return set_given_build_id(options, style + 2);
    int choice = find_choice("none|fast|md5|sha1|uuid", style);
    if (choice < 0)
        return format_text("'%s' is not one of none, fast, tree, xx, md5, sha1, uuid or 0xHEX", style);
    options->build_id = choice;
    return NULL;
}

/* Reads one character, or an escape for one: "%2C" or "%[comma]". Any other "%" stands for itself. */
static char next_metadata_character(const char **text)
{
    static const struct {
        const char *escape;
        char character;
    } named[] = {
        { "%[comma]", ',' },  { "%[lbrace]", '{' }, { "%[quot]", '"' },
        { "%[rbrace]", '}' }, { "%[space]", ' ' },
    };
    const char *at = *text;
    for (size_t i = 0; i < ARRAY_LENGTH(named); i++) {
        if (starts_with(at, named[i].escape)) {
            *text += strlen(named[i].escape);
            return named[i].character;
        }
    }
    bool is_number = at[0] == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2]);
    *text += is_number ? 3 : 1;
    return (char)(is_number ? strtol(copy_text(at + 1, 2), NULL, 16) : at[0]);
}

/* The escapes let JSON pass through shells, spec files and -Wl, which splits at commas. */
static const char *set_package_metadata(struct options *options, const char *json)
{
    char *decoded = json ? allocate(strlen(json) + 1) : NULL;
    options->package_metadata = decoded;
    while (json && *json)
        *decoded++ = next_metadata_character(&json);
    return NULL;
}

static const char *parse_compression(struct compression_rule *rule, const char *argument)
{
    const char *colon = strchrnul(argument, ':');
    const char *format = copy_text(argument, colon - argument);
    int choice = find_choice("none|zlib|zlib-gnu|zstd", text_equals(format, "zlib-gabi") ? "zlib" : format);
    if (choice < 0)
        return format_text("'%s' is not one of none, zlib, zlib-gabi, zlib-gnu or zstd", format);
    rule->format = choice;
    rule->level = 0;
    unsigned highest = choice == COMPRESSION_ZSTD ? 22 : 9;
    if (*colon && (parse_number(colon + 1, 10, &rule->level) || rule->level - 1 >= highest))
        return format_text("the level must be from 1 to %u", highest);
    return NULL;
}

static const char *set_compression(struct options *options, const char *argument)
{
    struct compression_rule rule = { 0 };
    const char *problem = parse_compression(&rule, argument);
    options->compression = rule.format;
    options->compression_level = rule.level;
    return problem;
}

static const char *add_compression_rule(struct options *options, const char *argument)
{
    const char *equals = strrchr(argument, '=');
    if (!equals || starts_with(equals, "=zlib-gnu"))
        return "it needs GLOB=none, GLOB=zlib or GLOB=zstd";
    struct compression_rule rule = { .glob = copy_text(argument, equals - argument) };
    const char *problem = parse_compression(&rule, equals + 1);
    PUSH(&options->compression_rules, rule);
    return problem;
}

static const char *add_tombstone(struct options *options, const char *argument)
{
    const char *equals = strrchr(argument, '=');
    if (!equals)
        return "it needs GLOB=VALUE";
    struct tombstone_rule rule = { .glob = copy_text(argument, equals - argument) };
    const char *problem = parse_number(equals + 1, 0, &rule.value);
    PUSH(&options->tombstones, rule);
    return problem;
}

static const char *strip_debug(struct options *options, const char *unused)
{
    (void)unused;
    options->strip = options->strip == STRIP_ALL ? STRIP_ALL : STRIP_DEBUG;
    return NULL;
}

static const char *set_debug_file(struct options *options, const char *path)
{
    options->debug_file = path ? path : "";
    return NULL;
}

/* Compiler drivers pass -pie by default, so it must not override a -r that the user added. */
static const char *choose_pie(struct options *options, const char *unused)
{
    (void)unused;
    if (options->kind != OUTPUT_RELOCATABLE)
        options->kind = OUTPUT_PIE;
    return NULL;
}

static const char *choose_no_pie(struct options *options, const char *unused)
{
    (void)unused;
    if (options->kind == OUTPUT_PIE)
        options->kind = OUTPUT_EXECUTABLE;
    return NULL;
}

static const char *omit_build_id(struct options *options, const char *unused)
{
    (void)unused;
    return set_build_id(options, "none");
}

static const char *omit_debug_file(struct options *options, const char *unused)
{
    (void)unused;
    options->debug_file = NULL;
    return NULL;
}

static const struct option_row rows[] = {
    TEXT("o output", "FILE", output, "Write FILE (default: a.out)", NOT_IN_OUTPUT),
    MODE("G shared Bshareable", kind, OUTPUT_SHARED, "Make a shared library", UPDATABLE),
    HANDLER("pie pic-executable", NULL, choose_pie, "Make a position-independent executable", UPDATABLE),
    HANDLER("no-pie no-pic-executable", NULL, choose_no_pie,
            "Make a non-PIE executable, which has a fixed address (default)", UPDATABLE),
    MODE("r i relocatable Ur", kind, OUTPUT_RELOCATABLE, "Make an object that can be linked again",
         FULL_LINK),
    FLAG("force-group-allocation", force_group_allocation, true, "With -r, dissolve section groups",
         UPDATABLE),
    SWITCH("d dc dp define-common", define_common, "With -r, allocate space for common symbols", UPDATABLE),
    FLAG("q emit-relocs", emit_relocations, true, "Keep the relocations in a linked output", FULL_LINK),
    HANDLER("build-id", "[STYLE]", set_build_id,
            "Add a build id note: fast, tree or xx (default), md5, sha1, uuid, 0xHEX, none", UPDATABLE),
    HANDLER("package-metadata", "[JSON]", set_package_metadata,
            "Add a note that names the package; %XX, %[comma], %[lbrace], %[quot], %[rbrace] and %[space] "
            "are decoded",
            UPDATABLE),
    SWITCH("eh-frame-hdr", eh_frame_header, "Add .eh_frame_hdr, the index that unwinders search", UPDATABLE),
    FLAG("discard-sframe", discard_sframe, true, "Omit the SFrame stack trace tables", UPDATABLE),
    HANDLER("compress-debug-sections", "FORMAT[:LEVEL]", set_compression,
            "Compress debug sections: none, zlib (or zlib-gabi), zlib-gnu or zstd",
            FULL_LINK_IF(compression)),
    HANDLER("compress-sections", "GLOB=FORMAT[:LEVEL]", add_compression_rule,
            "Compress the sections that match and are not loaded, apart from symbol and relocation tables: "
            "none, zlib or zstd",
            FULL_LINK),
    HANDLER("no-build-id", NULL, omit_build_id, "The same as --build-id=none", UPDATABLE),
    HANDLER("separate-debug-file", "[FILE]", set_debug_file,
            "Move debug information and symbols to FILE (default: OUTPUT.dbg)", FULL_LINK),
    MODE("s strip-all", strip, STRIP_ALL, "Omit the symbol table and debug information", UPDATABLE),
    HANDLER("S strip-debug", NULL, strip_debug, "Omit debug information", UPDATABLE),
    MODE("x discard-all", discard, DISCARD_LOCALS, "Omit local symbols", UPDATABLE),
    MODE("X discard-locals", discard, DISCARD_LABELS, "Omit the assembler's temporary symbols", UPDATABLE),
    MODE("discard-none", discard, DISCARD_NOTHING, "Keep all local symbols", UPDATABLE),
    TEXT("retain-symbols-file", "FILE", retained_symbols,
         "Keep in the symbol table only the definitions that FILE lists", UPDATABLE),
    HANDLER("no-separate-debug-file", NULL, omit_debug_file, "Write no such file (default)", UPDATABLE),
    CHOICE("icf", "none|safe|all", icf,
           "Fold identical code (ICF); safe folds only functions whose address is not compared",
           FULL_LINK_IF(icf)),
    LIST("keep-unique", "SYMBOL", kept_unique, "Do not fold SYMBOL", UPDATABLE),
    MODE("no-icf", icf, ICF_NONE, "The same as --icf=none", UPDATABLE),
    SWITCH("print-icf-sections", print_folded_sections, "List the sections that are folded", UPDATABLE),
    SWITCH("relax", relax,
           "Replace GOT loads by direct addresses, and shorten some AArch64, RISC-V and SPARC code (default)",
           UPDATABLE),
    FLAG("relax-gp", ignores_global_pointer, false,
         "RISC-V: reach data through the global pointer, if that is shorter (default)", UPDATABLE),
    FLAG("no-relax-gp", ignores_global_pointer, true,
         "RISC-V: do not, because the code has another use for that register", UPDATABLE),
    SWITCH("branch-to-branch", shortens_branch_chains,
           "On x86 and AArch64, send a branch that leads to a jump straight to that jump's destination",
           FULL_LINK_IF(shortens_branch_chains)),
    SWITCH("optimize-bb-jumps", drops_idle_jumps,
           "On x86 and AArch64, replace a jump from the end of a section to the next byte by a no-op",
           FULL_LINK_IF(drops_idle_jumps)),
    NUMBER("O optimize", "LEVEL", optimization,
           "At level 2 or more, tail merge strings: store one as the end of a longer one", UPDATABLE),
    SWITCH("deferred", deferred, "For development: write a stub that links the program when it is run",
           UPDATABLE),
    TEXT("link-deferred", "STUB", deferred_stub,
         "Bring the program of a --deferred stub up to date, and print its path", UPDATABLE),
    END_OF_ROWS,
};

static const struct option_row keywords[] = {
    SWITCH("sectionheader", section_headers,
           "Write the section headers and the sections that are not loaded (default)", FULL_LINK),
    SWITCH("rewrite-endbr", removes_landing_pads,
           "On x86, replace the endbr of a function whose address is never taken by a no-op; use "
           "-ffunction-sections",
           FULL_LINK_IF(removes_landing_pads)),
    HANDLER("dead-reloc-in-nonalloc", "GLOB=VALUE", add_tombstone,
            "In the matching sections that are not loaded, write VALUE for the address of what is not linked",
            FULL_LINK),
    CHOICE("cet-report", "none|warning|error", feature_report,
           "Report x86 objects not marked for branch tracking or the shadow stack, unless -z ibt or -z shstk "
           "marks the output",
           UPDATABLE),
    END_OF_ROWS,
};

const struct option_topic output_options = { "Output", rows, keywords };
