/* Options that builds pass, but for which gild has nothing to do. */
#include "options/table.h"

static const struct option_row rows[] = {
    IGNORED("fuse-ld", "NAME", "it is meant for the compiler driver"),
    IGNORED("flto flto-partition", "[VALUE]", "these are meant for the compiler driver"),
    IGNORED("traditional-format", NULL, "this is how the output is laid out anyway"),
    IGNORED("Qy enable-linker-version", NULL, "the output always names its linker in .comment"),
    IGNORED("g", NULL, "debug information is kept unless it is stripped"),
    IGNORED("keep-memory no-keep-memory keep-files-mapped no-keep-files-mapped map-whole-files "
            "no-map-whole-files",
            NULL, "inputs are always mapped"),
    IGNORED("max-cache-size", "SIZE", "inputs are mapped, not cached"),
    IGNORED("mmap-output-file no-mmap-output-file posix-fallocate no-posix-fallocate", NULL,
            "the output is always written in blocks, into reserved space"),
    IGNORED("preread-archive-symbols reduce-memory-overheads", NULL,
            "these tune other linkers' speed and memory"),
    IGNORED("build-id-chunk-size-for-treehash build-id-min-file-size-for-treehash", "SIZE",
            "the build id is always hashed in blocks of one size"),
    IGNORED("hash-size hash-bucket-empty-fraction", "VALUE",
            "hash tables are sized by the number of symbols"),
    IGNORED("icf-iterations", "COUNT", "folding goes on until nothing changes"),
    IGNORED("ignore-data-address-equality ignore-function-address-equality", NULL,
            "these only permit a linker to give up unique addresses, and gild folds no more because of them"),
    IGNORED("quick-exit no-quick-exit detach no-detach", NULL,
            "every file is complete when gild exits, and it never frees memory piece by piece"),
    IGNORED("time-trace-granularity", "MICROSECONDS", "the trace always has every task"),
    IGNORED("no-accept-unknown-input-arch strip-discarded no-ctf-variables", NULL,
            "this is what gild does anyway"),
    IGNORED("qmagic embedded-relocs", NULL, "GNU ld ignores these too for gild's targets"),
    IGNORED("gpsize", "SIZE", "it concerns MIPS"),
    IGNORED("strip-lto-sections", NULL, "compiler IR never reaches a linked output"),
    IGNORED("warn-once", NULL, "each undefined symbol is always reported once"),
    IGNORED("warn-drop-version no-warn-drop-version", NULL, "no version is ever dropped"),
    IGNORED("assert", "KEYWORD", "gold ignores it too"),
    IGNORED("p warn-constructors no-warn-constructors warn-multiple-gp no-pipeline-knowledge", NULL,
            "gold ignores these too"),
    IGNORED("apply-dynamic-relocs no-apply-dynamic-relocs", NULL,
            "a field that the loader relocates may hold any value, as it is overwritten"),
    IGNORED("stub-group-size", "SIZE", "thunks are placed wherever branches need them"),
    IGNORED(
        "emit-stub-syms no-emit-stub-syms plt-localentry no-plt-localentry plt-static-chain "
        "no-plt-static-chain plt-thread-safe "
        "no-plt-thread-safe no-power10-stubs secure-plt stub-group-multi no-stub-group-multi tls-optimize "
        "no-tls-optimize "
        "tls-get-addr-optimize no-tls-get-addr-optimize toc-optimize no-toc-optimize toc-sort no-toc-sort",
        NULL, "these concern PowerPC"),
    IGNORED("pcrel-optimize no-pcrel-optimize", NULL, "these concern PowerPC"),
    IGNORED("plt-align power10-stubs", "[VALUE]", "these concern PowerPC"),
    END_OF_ROWS,
};

static const struct option_row keywords[] = {
    IGNORED("combreloc nocombreloc", NULL, "dynamic relocations are always in one sorted table"),
    IGNORED("noextern-protected-data", NULL, "protected variables are never copied into a program"),
    IGNORED("nocommon nomark-plt nomemory-seal nounique-symbol", NULL, "these are the defaults"),
    IGNORED("lrodata-after-bss", NULL, "large read-only data always follows .bss"),
    IGNORED("buildd", NULL, "Debian's gold ignores it too"),
    END_OF_ROWS,
};

const struct option_topic ignored_options = { "Accepted, with nothing to do", rows, keywords };
