#include "report/reports.h"

#include "read/destinations.h"
#include "report/cross_references.h"
#include "report/dependencies.h"
#include "report/import_library.h"
#include "report/input_tables.h"
#include "report/map.h"
#include "report/size_map.h"
#include "report/sizes.h"
#include "report/startup.h"
#include "report/symbol_order.h"
#include "report/why_live.h"

/* Runs `print`, if there is a `path`. */
#define WRITE_REPORT(path, print, subject) \
    do { \
        const char *destination = (path); \
        if (destination) { \
            struct printer *printer = open_printer(destination); \
            print(printer, subject); \
            close_printer(printer); \
        } \
    } while (0)

static const char *standard_output_if(bool wanted)
{
    return wanted ? "-" : NULL;
}

static void print_format_name(struct printer *printer, const struct target *target)
{
    print_line(&printer->text, target->format_name);
}

void report_output_format(const struct options *options, const struct target *target)
{
    WRITE_REPORT(standard_output_if(options->reports.output_format), print_format_name, target);
}

void report_on_resolution(const struct program *program)
{
    report_output_format(program->options, program->target);
    if (program->options->reports.extractions_file && check_destinations(program->inputs))
        WRITE_REPORT(program->options->reports.extractions_file, print_extractions, program);
}

void report_on_liveness(const struct program *program)
{
    WRITE_REPORT(standard_output_if(program->options->reports.explained_symbols.count), print_why_live,
                 program);
}

static void print_whole_map(struct printer *printer, const struct layout *layout)
{
    print_map(printer, layout);
    if (layout->program->options->reports.cross_references)
        print_cross_references(printer, layout->program);
}

void write_reports(const struct link_results *results)
{
    const struct program *program = results->program;
    const struct report_options *wanted = &program->options->reports;
    if (!check_destinations(program->inputs))
        return;
    const char *map = map_path(program->inputs);
    WRITE_REPORT(wanted->dependency_file, print_dependencies, program);
    WRITE_REPORT(map, print_whole_map, results->layout);
    WRITE_REPORT(standard_output_if(wanted->cross_references && !map), print_cross_references, program);
    WRITE_REPORT(wanted->symbol_counts_file, print_symbol_counts, program);
    WRITE_REPORT(wanted->archive_counts_file, print_archive_statistics, program);
    WRITE_REPORT(wanted->symbol_order_file, print_symbol_order, results->layout);
    WRITE_REPORT(standard_output_if(wanted->sizes), print_sizes, results->layout);
    WRITE_REPORT(wanted->size_map_file, print_size_map, results->layout);
    WRITE_REPORT(wanted->import_library, print_import_library, results->slots);
    WRITE_REPORT(standard_output_if(wanted->startup), print_startup, results);
}
