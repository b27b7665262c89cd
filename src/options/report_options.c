#include "options/table.h"

static const char *map_to_standard_output(struct options *options, const char *unused)
{
    (void)unused;
    options->reports.map_file = "-";
    return NULL;
}

static const char *explain_extractions(struct options *options, const char *file)
{
    options->reports.extractions_file = file ? file : "-";
    return NULL;
}

static const char *reproduce_beside_output(struct options *options, const char *unused)
{
    (void)unused;
    options->reproducer = "";
    return NULL;
}

static const struct option_row rows[] = {
    TEXT("Map", "FILE", reports.map_file,
         "Write a link map; FILE may be a directory, and % stands for the output's name", UPDATABLE),
    HANDLER("M print-map", NULL, map_to_standard_output, "Print the link map", UPDATABLE),
    FLAG("print-map-discarded", reports.omits_discarded, false,
         "List the discarded sections in the map (default)", UPDATABLE),
    FLAG("no-print-map-discarded", reports.omits_discarded, true, "Leave them out of the map", FULL_LINK),
    SWITCH("cref", reports.cross_references,
           "List the files that define or use each symbol, in the map if there is one",
           FULL_LINK_IF(reports.cross_references)),
    TEXT("dependency-file", "FILE", reports.dependency_file,
         "Write a Makefile rule that names every file that the link read", UPDATABLE),
    LIST("why-live", "SYMBOL", reports.explained_symbols,
         "Print the references that make --gc-sections keep SYMBOL, which may be a glob", FULL_LINK),
    HANDLER("why-extract", "[FILE]", explain_extractions,
            "List the reference that caused each archive member to be linked", FULL_LINK),
    FLAG("print-size", reports.sizes, true,
         "Print sizes by section, library and object, and the bytes that were saved", FULL_LINK),
    TEXT("size-map", "FILE", reports.size_map_file,
         "Write an HTML treemap of the sizes of libraries, objects and symbols", FULL_LINK),
    FLAG("print-startup", reports.startup, true,
         "Print the loader's work: libraries, relocations, look-ups and initializers", FULL_LINK),
    TEXT("print-symbol-counts", "FILE", reports.symbol_counts_file,
         "Write how many symbols each input defines, and how many are used", FULL_LINK),
    TEXT("print-archive-stats", "FILE", reports.archive_counts_file,
         "Write how many members each archive has, and how many are linked", FULL_LINK),
    TEXT("print-symbol-order", "FILE", reports.symbol_order_file,
         "Write the order that a call graph or the --bp options have given, for --symbol-ordering-file",
         FULL_LINK),
    FLAG("print-output-format", reports.output_format, true, "Print the name of the output's format",
         FULL_LINK),
    TEXT("reproduce", "FILE", reproducer,
         "Write a tar archive of the inputs and the command, to repeat the link elsewhere", FULL_LINK),
    HANDLER("repro", NULL, reproduce_beside_output, "The same as --reproduce=OUTPUT.repro.tar", FULL_LINK),
    END_OF_ROWS,
};

const struct option_topic report_options = { "Reports", rows, NULL };
