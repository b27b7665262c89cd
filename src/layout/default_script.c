/* The script is derived from the table of known sections, which drives the built-in layout too.
 *
 * Builds edit it with sed, so its lines have the shapes that they expect from GNU ld. An output section with
 * one pattern is on one line. In one with several, each pattern has its own line. */
#include "layout/default_script.h"

#include "base/text.h"
#include "layout/layout.h"
#include "read/search.h"
#include "sections/known_sections.h"

#include <inttypes.h>
#include <stdio.h>

/* The same offset in the next page, so that two segments can share a page of the file. */
#define NEXT_PAGE "ALIGN(CONSTANT(MAXPAGESIZE)) + (. & (CONSTANT(MAXPAGESIZE) - 1))"

struct script_printer {
    const struct options *options;
    const struct target *target;
    VECTOR(const struct known_section *) rows;
};

static bool keeps_code_apart(const struct script_printer *printer)
{
    const struct options *options = printer->options;
    return wants_separate_code(options, has_flat_image(options, printer->target))
           && options->paging == PAGING_NORMAL;
}

static const char *names_of(const struct known_section *row)
{
    const char *names = row->match == MATCH_DOTTED   ? format_text("%s %s.*", row->name, row->name)
                        : row->match == MATCH_PREFIX ? join_texts(row->name, "*")
                                                     : row->name;
    const char *linkonce = linkonce_kind_of(family_of(row->name, true));
    return linkonce && row->match == MATCH_DOTTED ? format_text("%s .gnu.linkonce.%s*", names, linkonce)
                                                  : names;
}

/* The lists in crtbegin.o and crtend.o are end marks, and stay in .ctors and .dtors. */
static void add_array_patterns(string_vector *patterns, const char *name, const char *legacy)
{
    const char *sorted = format_text("SORT_BY_INIT_PRIORITY(%s.*)", name);
    if (legacy) {
        sorted = format_text("%s SORT_BY_INIT_PRIORITY(%s.*)", sorted, legacy);
        name = format_text("%s EXCLUDE_FILE(*crtbegin.o *crtbegin?.o *crtend.o *crtend?.o) %s", name, legacy);
    }
    PUSH(patterns, sorted);
    PUSH(patterns, name);
}

static void add_legacy_list_patterns(string_vector *lines, const char *name)
{
    PUSH(lines, format_text("KEEP(*crtbegin*.o(%s))", name));
    PUSH(lines, format_text("KEEP(*(EXCLUDE_FILE(*crtend*.o) %s))", name));
    PUSH(lines, format_text("KEEP(*(SORT_BY_NAME(%s.*)))", name));
    PUSH(lines, format_text("KEEP(*(%s))", name));
}

static void add_lines_of_row(string_vector *lines, const struct options *options,
                             const struct known_section *row)
{
    enum family family = family_of(row->name, true);
    string_vector patterns = { 0 };
    if (is_text_prefix_family(family) && !options->reorder_text)
        return;
    if (family == FAMILY_CTORS || family == FAMILY_DTORS) {
        add_legacy_list_patterns(lines, row->name);
    } else if (row->traits & NAME_SORTED_BY_PRIORITY) {
        const char *legacy = family == FAMILY_INIT_ARRAY   ? ".ctors"
                             : family == FAMILY_FINI_ARRAY ? ".dtors"
                                                           : NULL;
        add_array_patterns(&patterns, row->name, options->ctors_in_init_array ? legacy : NULL);
    } else if (row->traits & NAME_SORTED_BY_NAME) {
        PUSH(&patterns, format_text("SORT_BY_NAME(%s) SORT_BY_NAME(%s.*)", row->name, row->name));
    } else {
        PUSH(&patterns,
             row->traits & NAME_ONE_FUNCTION ? format_text("SORT_NONE(%s)", row->name) : names_of(row));
    }
    FOR_EACH(pattern, &patterns)
        PUSH(lines, format_text(row->traits & NAME_ALWAYS_KEPT ? "KEEP(*(%s))" : "*(%s)", *pattern));
}

/* `address` and `constraint` are empty, or start with a blank. */
static void print_output(const struct script_printer *printer, const char *name, const char *address,
                         const char *constraint)
{
    string_vector lines = { 0 };
    FOR_EACH(row, &printer->rows) {
        if (text_equals(output_name_of(*row), name))
            add_lines_of_row(&lines, printer->options, *row);
    }
    printf("  %-15s%s :%s", name, address, constraint);
    if (lines.count == 1) {
        printf(" { %s }\n", lines.items[0]);
        return;
    }
    printf("\n  {\n");
    FOR_EACH(line, &lines)
        printf("    %s\n", *line);
    printf("  }\n");
}

static void print_family(const struct script_printer *printer, enum family family, const char *address)
{
    print_output(printer, known_sections[family].name, address, "");
}

static bool is_same_default_place(struct default_place left, struct default_place right)
{
    return left.zone == right.zone && left.rank == right.rank;
}

/* Code in the data segment, which is SPARC's PLT, gets pages of its own. */
static void print_writable_code(const struct script_printer *printer, const char *name)
{
    bool is_apart = keeps_code_apart(printer);
    const char *turn = format_text("  . = ALIGN(SIZEOF(%s) ? CONSTANT(COMMONPAGESIZE) : 1);\n"
                                   "  . = SIZEOF(%s) ? " NEXT_PAGE " : .;\n",
                                   name, name);
    fputs(is_apart ? turn : "", stdout);
    print_output(printer, name, "", "");
    fputs(is_apart ? turn : "", stdout);
}

static void print_row_if_at(const struct script_printer *printer, const struct known_section *row,
                            struct default_place place)
{
    struct default_place writable = row->writable;
    if (printer->options->bind_now && text_equals(row->name, ".got.plt"))
        writable = (struct default_place){ ZONE_RELRO, RANK_OF_ORPHANS };
    struct default_place read_only = row->read_only;
    if (printer->options->kind == OUTPUT_SHARED && read_only.zone == ZONE_INTERPRETER)
        return;
    bool is_plt = text_equals(row->name, ".plt");
    if (is_plt && printer->target->has_got_plt)
        writable.zone = ZONE_NONE;
    if (is_plt && !printer->target->has_got_plt) {
        if (is_same_default_place(writable, place))
            print_writable_code(printer, row->name);
    } else if (is_same_default_place(read_only, place)) {
        print_output(printer, row->name, "", writable.zone ? " ONLY_IF_RO" : "");
    } else if (is_same_default_place(writable, place)) {
        /* A name without a dot is not the ABI's, so nothing says that the section is writable. */
        bool may_be_read_only = read_only.zone || row->name[0] != '.';
        print_output(printer, row->name, "", may_be_read_only ? " ONLY_IF_RW" : "");
    }
}

static void print_zones(const struct script_printer *printer, enum zone first, enum zone last)
{
    for (enum zone zone = first; zone <= last; zone++) {
        for (unsigned rank = 0; rank <= UINT8_MAX; rank++) {
            FOR_EACH(row, &printer->rows) {
                if (!(*row)->output_name)
                    print_row_if_at(printer, *row, (struct default_place){ zone, rank });
            }
        }
    }
}

static void separate_code(const struct script_printer *printer)
{
    if (keeps_code_apart(printer))
        printf("  . = ALIGN(CONSTANT(COMMONPAGESIZE));\n  . = " NEXT_PAGE ";\n");
}

static void print_data_segment(const struct script_printer *printer)
{
    const struct options *options = printer->options;
    bool has_relro = options->relro && options->paging == PAGING_NORMAL;
    if (has_relro)
        printf("  . = MAX(DATA_SEGMENT_ALIGN(CONSTANT(MAXPAGESIZE), CONSTANT(COMMONPAGESIZE)), " NEXT_PAGE
               ");\n");
    else if (options->paging != PAGING_OMAGIC)
        printf("  . = " NEXT_PAGE ";\n");
    print_family(printer, FAMILY_TDATA, "");
    print_family(printer, FAMILY_TBSS, "");
    print_zones(printer, ZONE_RELRO, ZONE_RELRO);
    if (has_relro)
        printf("  . = DATA_SEGMENT_RELRO_END(0, .);\n");
    print_zones(printer, ZONE_DATA, ZONE_DATA);
    bool is_program = is_executable(options);
    printf(is_program ? "  _edata = .;\n  __bss_start = .;\n"
                      : "  PROVIDE(_edata = .);\n  PROVIDE(__bss_start = .);\n");
    print_zones(printer, ZONE_BSS, ZONE_BSS);
    /* On every target, because orphans that follow .bss stay before _end only if a section stands between. */
    print_family(printer, FAMILY_LARGE_BSS, "");
    if (printer->target->large_section_flag) {
        print_family(printer, FAMILY_LARGE_TEXT, " ALIGN(" NEXT_PAGE ", ALIGNOF(.ltext))");
        print_family(printer, FAMILY_LARGE_RODATA, " ALIGN(" NEXT_PAGE ", ALIGNOF(.lrodata))");
        print_family(printer, FAMILY_LARGE_DATA, " ALIGN(" NEXT_PAGE ", ALIGNOF(.ldata))");
    }
    printf("  . = ALIGN(%u);\n", printer->target->format->word_size);
    printf(is_program ? "  _end = .;\n" : "  PROVIDE(_end = .);\n");
    if (has_relro)
        printf("  . = DATA_SEGMENT_END(.);\n");
}

static void print_sections(const struct options *options, const struct target *target)
{
    struct script_printer printer = { .options = options, .target = target };
    for (size_t i = FAMILY_NONE + 1; i < known_section_count; i++)
        PUSH(&printer.rows, &known_sections[i]);
    FOR_EACH_TARGET_ROW(row, target)
        PUSH(&printer.rows, row);

    printf("/* The linker also provides etext, __init_array_start and the like. */\nSECTIONS\n{\n");
    printf("  . = SEGMENT_START(\"text-segment\", 0x%" PRIx64 ")%s;\n",
           is_position_independent(options) ? 0 : target->image_base,
           has_flat_image(options, target) ? "" : " + SIZEOF_HEADERS");
    print_zones(&printer, ZONE_INTERPRETER, ZONE_LOADER_TABLES);
    separate_code(&printer);
    print_zones(&printer, ZONE_CODE, ZONE_CODE);
    separate_code(&printer);
    print_zones(&printer, ZONE_READ_ONLY, ZONE_READ_ONLY);
    print_data_segment(&printer);
    for (enum family family = FAMILY_NONE; family < FAMILY_COUNT; family++) {
        if (is_unallocated_family(family))
            print_family(&printer, family, " 0");
    }
    printf("}\n");
}

void print_default_script(const struct options *options, const struct target *target)
{
    static const char rule[] = "==================================================";
    printf("using internal linker script:\n%s\n", rule);
    printf("OUTPUT_FORMAT(\"%s\")\nOUTPUT_ARCH(%s)\n", target->format_name, target->architecture);
    if (is_executable(options))
        printf("ENTRY(_start)\n");
    string_vector directories = list_built_in_directories(options, target);
    FOR_EACH(directory, &directories)
        printf("SEARCH_DIR(\"=%s\");%c", *directory,
               directory + 1 < directories.items + directories.count ? ' ' : '\n');
    if (options->kind == OUTPUT_RELOCATABLE)
        printf("/* With -r, sections keep their names and their order. */\n");
    else
        print_sections(options, target);
    puts(rule);
}
