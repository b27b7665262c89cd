/* The options for dynamic linking: what the output tells the loader. */
#include "base/text.h"
#include "elf/constants.h"
#include "options/parse.h"
#include "options/table.h"

#include <sys/stat.h>

#define PACKINGS "none|relr|android|android+relr"

static const char *add_run_path_or_symbols(struct options *options, const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISDIR(status.st_mode))
        add_input_argument(options, ARGUMENT_JUST_SYMBOLS, path);
    else
        PUSH(&options->run_paths, path);
    return NULL;
}

static const char *set_relocation_packing(struct options *options, const char *format)
{
    options->pack_relative_relocations = text_equals(format, "relr") || text_equals(format, "android+relr");
    options->packs_for_android = starts_with(format, "android");
    return find_choice(PACKINGS, format) < 0 ? "the format must be one of " PACKINGS : NULL;
}

static const char *set_loader(struct options *options, const char *path)
{
    options->dynamic_linker = path;
    options->no_dynamic_linker = false;
    return NULL;
}

static const char *allow_text_relocations(struct options *options, const char *unused)
{
    (void)unused;
    options->allow_text_relocations = true;
    if (options->warn_text_relocations == CHOICE_DEFAULT)
        options->warn_text_relocations = CHOICE_NO;
    return NULL;
}

static const struct option_row rows[] = {
    TEXT("h soname", "NAME", soname, "Set the name by which programs ask for this library (DT_SONAME)",
         UPDATABLE),
    HANDLER("I dynamic-linker", "PATH", set_loader, "Set the program's dynamic loader (PT_INTERP)",
            UPDATABLE),
    FLAG("no-dynamic-linker", no_dynamic_linker, true, "Name no loader: the program relocates itself",
         UPDATABLE),
    LIST("rpath", "DIR", run_paths, "Have the loader search DIR (default: $LD_RUN_PATH)", SELECTS_INPUTS),
    HANDLER("R", "PATH", add_run_path_or_symbols,
            "Act as -rpath for a directory, and as --just-symbols for a file", UPDATABLE),
    FLAG("enable-new-dtags", new_dynamic_tags, true, "Record -rpath as DT_RUNPATH (default)", UPDATABLE),
    FLAG("disable-new-dtags", new_dynamic_tags, false, "Record -rpath as DT_RPATH", UPDATABLE),
    CHOICE("hash-style", "both|sysv|gnu", hash_style, "Which symbol hash tables to write (default: both)",
           UPDATABLE),
    LIST("audit", "LIBRARY", auditors, "Have the loader run LIBRARY as an auditor (DT_AUDIT)", UPDATABLE),
    LIST("P depaudit", "LIBRARY", dependency_auditors,
         "Like --audit, on behalf of a dependency (DT_DEPAUDIT)", UPDATABLE),
    LIST("F filter", "LIBRARY", filters,
         "Have the loader take this library's symbols from LIBRARY (DT_FILTER)", UPDATABLE),
    LIST("f auxiliary", "LIBRARY", auxiliary_filters,
         "Like --filter, but only if LIBRARY exists and defines the symbol (DT_AUXILIARY)", UPDATABLE),
    HANDLER("pack-dyn-relocs", PACKINGS, set_relocation_packing,
            "With relr, act as -z pack-relative-relocs; android packs all dynamic relocations in a form that "
            "only Android reads",
            FULL_LINK_IF(packs_for_android)),
    CHOICE("android-memtag-mode", "none|async|sync", memory_tagging.mode,
           "On AArch64, ask Android's loader to check memory tags (MTE)", FULL_LINK_IF(memory_tagging.mode)),
    SWITCH("android-memtag-heap", memory_tagging.heap, "Ask it to tag the heap", UPDATABLE),
    SWITCH("android-memtag-stack", memory_tagging.stack, "Ask it to prepare the stack for tags", UPDATABLE),
    SWITCH("warn-ifunc-textrel", warn_ifunc_text_relocations,
           "Warn if there are both text relocations and IFUNCs, on which glibc before 2.29 crashes",
           FULL_LINK_IF(warn_ifunc_text_relocations)),
    SWITCH("use-android-relr-tags", android_relr_tags,
           "Mark packed relocations with Android's tags, which glibc and musl do not read", UPDATABLE),
    MODE("warn-shared-textrel warn-textrel", warn_text_relocations, CHOICE_YES,
         "Warn of text relocations, which make the loader change read-only memory", UPDATABLE),
    MODE("no-warn-shared-textrel no-warn-textrel", warn_text_relocations, CHOICE_NO,
         "Do not warn of text relocations", UPDATABLE),
    NUMBER("spare-dynamic-tags", "COUNT", spare_dynamic_tags, "Leave empty entries in .dynamic (default: 5)",
           UPDATABLE),
    FLAG("no-gnu2-tls-tag", omit_gnu2_tls_version, true,
         "Do not require glibc's version GLIBC_ABI_GNU2_TLS for TLSDESC code", UPDATABLE),
    FLAG("no-gnu-tls-tag", omit_gnu_tls_version, true,
         "Do not require glibc's version GLIBC_ABI_GNU_TLS for calls to ___tls_get_addr", UPDATABLE),
    BITS("Bgroup", loader_flags, DF_1_GROUP, "Have the loader search only this library and its dependencies",
         UPDATABLE),
    END_OF_ROWS,
};

static const struct option_row keywords[] = {
    FLAG("now", bind_now, true, "Bind all functions at load time", UPDATABLE),
    FLAG("lazy", bind_now, false, "Bind each function at its first call (default)", UPDATABLE),
    FLAG("text", allow_text_relocations, false,
         "Refuse text relocations, which make the loader change read-only memory", UPDATABLE),
    HANDLER("notext textoff", NULL, allow_text_relocations,
            "Allow text relocations, and warn of them only on request", UPDATABLE),
    MODE("indirect-extern-access", indirect_extern_access, CHOICE_YES,
         "Act as -z nocopyreloc, and mark the output as reaching other modules' symbols only through the GOT",
         FULL_LINK),
    MODE("noindirect-extern-access", indirect_extern_access, CHOICE_NO,
         "Leave that mark out, even if an object has it", FULL_LINK),
    SWITCH("copyreloc", copy_relocations,
           "Allow copy relocations, which move a library's variables into the program (default)", UPDATABLE),
    SWITCH("pack-relative-relocs", pack_relative_relocations,
           "Write relative relocations as a bitmap (DT_RELR)", UPDATABLE),
    FLAG("rodynamic", read_only_dynamic, true,
         "Make .dynamic read-only and omit DT_DEBUG; glibc can load that from version 2.35", FULL_LINK),
    BITS("global", loader_flags, DF_1_GLOBAL, "Offer the library's symbols to libraries loaded later",
         UPDATABLE),
    BITS("globalaudit", loader_flags, DF_1_GLOBAUDIT, "Let the program's auditors see all libraries",
         UPDATABLE),
    SWITCH("unique", unique_library, "Have the library loaded at most once, in the main namespace",
           UPDATABLE),
    BITS("initfirst", loader_flags, DF_1_INITFIRST, "Initialize the library before others", UPDATABLE),
    BITS("interpose", loader_flags, DF_1_INTERPOSE, "Let the library preempt all others", UPDATABLE),
    BITS("loadfltr", loader_flags, DF_1_LOADFLTR,
         "Have the loader load the libraries of --filter and --auxiliary at once", UPDATABLE),
    BITS("nodefaultlib", loader_flags, DF_1_NODEFLIB, "Do not let the loader search its default directories",
         UPDATABLE),
    BITS("nodelete", loader_flags, DF_1_NODELETE, "Never unload the library", UPDATABLE),
    BITS("nodlopen", loader_flags, DF_1_NOOPEN, "Do not let dlopen load the library", UPDATABLE),
    BITS("nodump", loader_flags, DF_1_NODUMP, "Do not let dldump dump the output", UPDATABLE),
    BITS("origin", loader_flags, DF_1_ORIGIN, "Mark the output as using $ORIGIN", UPDATABLE),
    END_OF_ROWS,
};

const struct option_topic dynamic_options = { "Dynamic linking", rows, keywords };
