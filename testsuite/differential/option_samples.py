"""A use of each option that the linker lists. An option that takes an argument needs a line here."""

import re

from toolchain import execute

# By option, or failing that by the name that the help gives to its argument.
ARGUMENTS = {
    "ADDRESS": "0x4000000",
    "COUNT": "2",
    "DIR": "../folder",
    "GLOB": "f*",
    "LIBRARY": "../folder/libextra.so",
    "OFFSET": "0x1000",
    "PATH": "../folder",
    "PATTERN": "f*",
    "SIZE": "0x10000",
    "SYMBOL": "report",
    "VALUE": "1",
    "-l": "m",
    "-m": "elf_x86_64",
    "-T": "../inputs.ld",
    "--dT": "../inputs.ld",
    "--sysroot": "/",
    "-b": "elf",
    "--just-symbols": "../symbols.o",
    "--debug": "files",
    "--plugin-opt": "nothing",
    "-e": "_start",
    "--wrap": "nothing",
    "--defsym": "alias=report",
    "--unresolved-symbols": "ignore-all",
    "--export-dynamic-symbol-list": "../dynamic-list",
    "--dynamic-list": "../dynamic-list",
    "--version-script": "../versions",
    "--exported-symbols-list": "../names",
    "--unexported-symbols-list": "../names",
    "--exclude-libs": "ALL",
    "--compress-debug-sections": "zlib",
    "--compress-sections": ".debug_*=zstd",
    "-z dead-reloc-in-nonalloc": ".debug_*=1",
    "--error-handling-script": "true",
    "-C": ".",
    "--retain-symbols-file": "../names",
    "-O": "2",
    "-h": "name",
    "-I": "/lib64/ld-linux-x86-64.so.2",
    "--section-start": "entries=0x6000000",
    "--symbol-ordering-file": "../names",
    "--section-ordering-file": "../names",
    "--oformat": "elf64-x86-64",
    "--known-odr-violations": "../names",
    "-Map": "map",
    "--dependency-file": "dependencies",
    "--size-map": "sizes",
    "--print-symbol-counts": "counts",
    "--print-archive-stats": "counts",
    "--print-symbol-order": "order",
    "--irpgo-profile": "profile",
    "--randomize-section-padding": "7",
    "--incremental-base": "program",
    "--incremental-dir": "../states",
    "--incremental-dir-limit": "1G",
    "--incremental-patch": "50",
    "--target2": "rel",
    "--out-implib": "imports.o",
    "--fuse-ld": "gold",
    "--assert": "definitions",
    "--remap-inputs": "absent.o=/dev/null",
    "--remap-inputs-file": "../remappings",
    "--call-graph-ordering-file": "../calls",
    "--reproduce": "inputs.tar",
    "--time-trace-granularity": "500",
    "--mllvm": "-stats",
    "--lto-sample-profile": "profile",
    "--lto-cs-profile-file": "profile",
    "--lto-basic-block-sections": "all",
    "--lto-obj-path": "compiled.o",
    "--thinlto-cache-policy": "cache_size=10%",
    "--opt-remarks-filename": "remarks",
    "--opt-remarks-format": "yaml",
    "--opt-remarks-passes": "inline",
    "OLD;NEW": "old;new",
}
# Each of these stands for the words that follow it.
PHRASES = {
    "--push-state": "--push-state --pop-state",
    "--pop-state": "--push-state --as-needed --pop-state",
    "-(": "-( -lm -)",
    "-)": "-( ../symbols.o -)",
    "--start-lib": "--start-lib ../symbols.o --end-lib",
    "--end-lib": "--start-lib --end-lib",
    "--whole-archive": "--whole-archive ../symbols.a --no-whole-archive",
    "--start-pending": "--ready-list=../ready --start-pending ../symbols.o --end-pending",
    "--end-pending": "--ready-list=../ready --start-pending --end-pending",
    "--ready-list": "--ready-list=../ready",
    "--shuffle-sections": "--shuffle-sections=7",  # Without a seed, every link has another order.
}
LEFT_OUT = {
    "--help": "it links nothing",
    "--version": "it links nothing",
    "--print-sysroot": "it links nothing",
    "--replay-plugins": "it needs a record; see testsuite/link/lto/reproduce.sh",
    "--link-deferred": "it takes its options from a stub",
    "--deferred": "it writes only a stub; see testsuite/link/deferred",
    "--plugin": "it needs a compiler's plugin; see testsuite/link/incremental/fallbacks.sh",
    "--substitute-input": "it hides every input that has no copy; see --reproduce",
    "--plugin-opt": "it needs --plugin",
    "--incremental": "every case has it",
    "--no-incremental": "every case has --incremental after it",
    "--incremental-full": "every case has --incremental after it",
    "--cmse-implib": "it is only for ARMv8-M",
    "--in-implib": "it needs --cmse-implib",
    "-o": "every case has it",
    "-z": "each keyword has a row of its own",
}
# The files that the samples name.
TEXTS = {
    "inputs.ld": "INPUT(-lm)\n",
    "dynamic-list": "{ f*; };\n",
    "names": "main\nreport\n",
    "remappings": "absent.o=/dev/null\n",
    "calls": "main report 1\n",
    "ready": "../symbols.o\n",
}
SPELLING = re.compile(r"(?P<name>-z [^=\s]+|[^=\s\[]+)((?P<joint>[= ])(?P<argument>.+)|\[.*)?")


def uses_of(spelling):
    name, joint, argument = SPELLING.fullmatch(spelling).group("name", "joint", "argument")
    if name in LEFT_OUT or spelling == "-z KEYWORD":
        return []
    if name in PHRASES or not argument:
        return [PHRASES.get(name, name)]
    if "|" in argument or argument.islower():
        return [name + joint + choice for choice in argument.split("|")]
    if name not in ARGUMENTS and argument not in ARGUMENTS:
        raise SystemExit(f"{__file__} has no argument for {spelling}")
    return [name + joint + ARGUMENTS.get(name, ARGUMENTS.get(argument))]


def list_uses(linker):
    """For each row of the table: its first spelling, and the negation of that if there is one."""
    uses = []
    for row in re.findall(r"^- `(.*?)`:", execute([linker, "--help=markdown"], ".").stdout, re.MULTILINE):
        first, *others = row.split(", ")
        negations = {first.replace("--", "--no-", 1), first.replace("-z ", "-z no", 1)}
        for spelling in [first, *(other for other in others if other in negations)]:
            uses += uses_of(spelling)
    return uses
