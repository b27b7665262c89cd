#include "options/symbol_options.h"

#include "base/text.h"
#include "options/parse.h"
#include "options/table.h"

static const char *set_unresolved_symbols(struct options *options, const char *method)
{
    enum {
        REPORT_ALL,
        IGNORE_ALL,
        IGNORE_IN_OBJECTS,
        IGNORE_IN_LIBRARIES,
        TRAP,
    };
    const char *methods = "report-all|ignore-all|ignore-in-object-files|ignore-in-shared-libs|trap";
    int choice = find_choice(methods, method);
    if (choice < 0)
        return format_text("'%s' is not one of %s", method, methods);
    options->trap_unresolved = choice == TRAP;
    if (choice != IGNORE_IN_LIBRARIES && choice != TRAP)
        options->report_undefined = choice == REPORT_ALL ? CHOICE_YES : CHOICE_NO;
    else if (options->report_undefined == CHOICE_NO)
        options->report_undefined = CHOICE_DEFAULT;
    options->ignores_undefined = choice == IGNORE_ALL || choice == IGNORE_IN_OBJECTS;
    if (choice != TRAP)
        options->report_library_undefined =
            choice == REPORT_ALL || choice == IGNORE_IN_OBJECTS ? CHOICE_YES : CHOICE_NO;
    return NULL;
}

static const char *excuse_symbol(struct options *options, const char *name)
{
    *string_map_slot(&options->excused, name, strlen(name)) = options;
    return NULL;
}

void settle_undefined_symbols(struct options *options)
{
    options->warn_unresolved |= options->output_despite_errors;
    if (options->ignores_undefined)
        options->report_undefined = CHOICE_NO;
}

static const struct option_row rows[] = {
    TEXT("e entry", "SYMBOL", entry, "Start the program at this symbol or address (default: _start)",
         UPDATABLE),
    TEXT("init", "SYMBOL", init, "Have the loader call SYMBOL at load time (default: _init)", UPDATABLE),
    TEXT("fini", "SYMBOL", fini, "Have the loader call SYMBOL at unload time (default: _fini)", UPDATABLE),
    LIST("u undefined", "SYMBOL", undefined, "Refer to SYMBOL, so that it is linked and kept", UPDATABLE),
    LIST("undefined-glob", "PATTERN", undefined_globs,
         "Act as -u for each symbol that matches and that an object or archive defines", FULL_LINK),
    LIST("require-defined", "SYMBOL", required, "Like -u, but fail if SYMBOL is not defined", UPDATABLE),
    INPUT("defsym", "SYMBOL=EXPRESSION", ARGUMENT_DEFSYM, "Define a symbol", UPDATABLE),
    LIST("wrap", "SYMBOL", wrapped, "Send references to __wrap_SYMBOL, and those to __real_SYMBOL to SYMBOL",
         UPDATABLE),
    LIST("y trace-symbol", "SYMBOL", traced_symbols, "Print each file that mentions SYMBOL", FULL_LINK),
    SWITCH("allow-multiple-definition", allow_multiple_definitions, "Use the first of several definitions",
           UPDATABLE),
    MODE("no-undefined", report_undefined, CHOICE_YES, "Report undefined symbols in a shared library too",
         UPDATABLE),
    MODE("allow-shlib-undefined", report_library_undefined, CHOICE_NO,
         "Accept undefined symbols in input libraries (default with -shared)", UPDATABLE),
    MODE("no-allow-shlib-undefined", report_library_undefined, CHOICE_YES,
         "Report undefined symbols in input libraries (default for a program)", UPDATABLE),
    HANDLER("unresolved-symbols", "METHOD", set_unresolved_symbols,
            "One of report-all, ignore-all, ignore-in-object-files, ignore-in-shared-libs; or trap, to "
            "define each missing function as one that prints its name and aborts",
            UPDATABLE),
    HANDLER("ignore-unresolved-symbol", "SYMBOL", excuse_symbol, "Let this one symbol stay undefined",
            FULL_LINK),
    FLAG("warn-unresolved-symbols", warn_unresolved, true, "Make undefined symbols warnings", UPDATABLE),
    FLAG("error-unresolved-symbols", warn_unresolved, false, "Make undefined symbols errors (default)",
         UPDATABLE),
    FLAG("weak-unresolved-symbols", weaken_unresolved, true, "Make undefined symbols weak references",
         UPDATABLE),
    NUMBER("split-stack-adjust-size", "SIZE", split_stack_margin,
           "Reserve this much stack when -fsplit-stack code calls other code (default: 1 MiB)", UPDATABLE),
    SWITCH("warn-common", warn_common, "Warn when a common symbol meets another definition", UPDATABLE),
    SWITCH("warn-backrefs", warn_backward_references,
           "Warn when an archive satisfies a reference from a later input",
           FULL_LINK_IF(warn_backward_references)),
    LIST("warn-backrefs-exclude", "GLOB", excused_backward_references,
         "Do not warn if the archive, or ARCHIVE(MEMBER), matches", UPDATABLE),
    MODE("fortran-common", members_replace_common, CHOICE_YES,
         "Link an archive member that initializes a common symbol (default, except as gold)", FULL_LINK),
    MODE("no-fortran-common", members_replace_common, CHOICE_NO, "Link no member for a common symbol",
         FULL_LINK),
    SWITCH("gnu-unique", gnu_unique, "Keep the STB_GNU_UNIQUE binding (default)", UPDATABLE),
    END_OF_ROWS,
};

static const struct option_row keywords[] = {
    MODE("defs", report_undefined, CHOICE_YES, "The same as --no-undefined", UPDATABLE),
    MODE("undefs nodefs", report_undefined, CHOICE_NO, "Accept undefined symbols", UPDATABLE),
    FLAG("muldefs", allow_multiple_definitions, true, "The same as --allow-multiple-definition", UPDATABLE),
    MODE("dynamic-undefined-weak", dynamic_undefined_weak, CHOICE_YES,
         "Let the loader resolve undefined weak symbols (default)", UPDATABLE),
    MODE("nodynamic-undefined-weak", dynamic_undefined_weak, CHOICE_NO,
         "Resolve undefined weak symbols to zero at link time", UPDATABLE),
    CHOICE("start-stop-visibility", "default|internal|hidden|protected", start_stop_visibility,
           "Visibility of __start_ and __stop_ symbols (default: protected)", UPDATABLE),
    END_OF_ROWS,
};

const struct option_topic symbol_options = { "Symbols", rows, keywords };
