/* The options that choose which symbols are exported, and how they are bound. */
#include "base/text.h"
#include "options/table.h"

static const char *exclude_libraries(struct options *options, const char *list)
{
    char *rest = copy_text(list, strlen(list));
    for (const char *name; (name = strsep(&rest, ",:"));)
        PUSH(&options->excluded_libraries, name);
    return NULL;
}

static const struct option_row rows[] = {
    SWITCH("E export-dynamic", export_dynamic, "Export all of a program's global symbols", UPDATABLE),
    LIST("export-dynamic-symbol", "GLOB", exported_patterns,
         "Export matching symbols, and keep them preemptible", UPDATABLE),
    LIST("export-dynamic-symbol-list", "FILE", exported_pattern_lists,
         "Like --export-dynamic-symbol for each pattern in a dynamic list", SELECTS_INPUTS),
    LIST("dynamic-list", "FILE", dynamic_lists,
         "Export the listed symbols; in a library, only these can be preempted", SELECTS_INPUTS),
    FLAG("dynamic-list-data", dynamic_list_data, true, "Put all data symbols on the dynamic list", UPDATABLE),
    FLAG("dynamic-list-cpp-new", dynamic_list_new, true, "Put operators new and delete on the dynamic list",
         UPDATABLE),
    FLAG("dynamic-list-cpp-typeinfo", dynamic_list_typeinfo, true, "Put type information on the dynamic list",
         UPDATABLE),
    LIST("version-script", "FILE", version_scripts, "Read a version script", SELECTS_INPUTS),
    FLAG("default-symver", default_version, true,
         "Give unversioned exports a version named after the library", UPDATABLE),
    SWITCH("undefined-version", allow_undefined_version,
           "Let a version script name undefined symbols (default)", UPDATABLE),
    LIST("exported-symbols-list", "FILE", only_exported_lists,
         "Export only the names or globs that FILE lists, one per line", SELECTS_INPUTS),
    LIST("unexported-symbols-list", "FILE", unexported_lists,
         "Do not export the names or globs that FILE lists", SELECTS_INPUTS),
    HANDLER("exclude-libs", "LIST", exclude_libraries,
            "Export nothing from these archives; ALL means every archive", UPDATABLE),
    MODE("Bsymbolic", symbolic, SYMBOLIC_ALL, "Bind a library's references to its own definitions",
         UPDATABLE),
    MODE("Bsymbolic-functions", symbolic, SYMBOLIC_FUNCTIONS, "Like -Bsymbolic, for functions only",
         UPDATABLE),
    MODE("Bsymbolic-non-weak", symbolic, SYMBOLIC_NON_WEAK,
         "Like -Bsymbolic, for definitions that are not weak", UPDATABLE),
    MODE("Bsymbolic-non-weak-functions", symbolic, SYMBOLIC_NON_WEAK_FUNCTIONS,
         "Like -Bsymbolic, for functions that are not weak", UPDATABLE),
    MODE("Bno-symbolic", symbolic, SYMBOLIC_NONE,
         "Let other modules preempt a library's definitions (default)", UPDATABLE),
    END_OF_ROWS,
};

const struct option_topic export_options = { "Exports", rows, NULL };
