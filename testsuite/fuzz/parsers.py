"""The parsers, and the command lines that lead the file named "input" through each of them."""

from dataclasses import dataclass

LIBRARIES = "libmembers.a libshared.so"
PROGRAM = f"code.o {LIBRARIES}"
LENIENT = "--unresolved-symbols=ignore-all"
REPORTS = "-M --cref --print-size --print-startup --why-extract --size-map=sizes --dependency-file=rule"


@dataclass
class Parser:
    commands: list[str]
    # Only sections that match are changed. The syntax is that of fnmatch with FNM_EXTMATCH.
    sections: str = ""
    # The string literals of these source files are the fuzzer's dictionary.
    word_sources: str = ""
    longest_input: int = 4096


def command_lines(parser: Parser) -> list[str]:
    return [command if command.startswith("dwp ") else f"gild {command}" for command in parser.commands]


PARSERS = {
    "elf": Parser(
        [
            f"{LENIENT} input properties.o {LIBRARIES} --build-id --eh-frame-hdr",
            f"{LENIENT} -static input libmembers.a --gc-sections --icf=all",
            f"{LENIENT} -pie input {LIBRARIES} -z pack-relative-relocs --icf=safe -O2",
            "-shared input libshared.so --version-script=versions.map --emit-relocs",
            "-r input member.o properties.o",
            f"fixed.o libmembers.a input {REPORTS} --unresolved-symbols=ignore-in-object-files",
            f"{LENIENT} -z muldefs features.o input {LIBRARIES} --gc-sections --why-live=* {REPORTS}",
            f"{LENIENT} -pie code.o --copy-dt-needed-entries --as-needed input -rpath-link . libmembers.a",
            f"{LENIENT} input input --warn-common",
            f"{LENIENT} -T simple.ld input {LIBRARIES} --compress-debug-sections=zlib",
            f"{LENIENT} member.o --just-symbols=input --start-lib input --end-lib -u _start -s",
            "-shared input --separate-debug-file --sort-section=name --sort-common -x",
        ],
        word_sources="src/sections/*.c",
        longest_input=32768,
    ),
    "archives": Parser(
        [
            "code.o input libshared.so",
            "-shared --whole-archive input --exclude-libs=ALL",
            f"--start-group input code.o input --end-group libshared.so --warn-backrefs {REPORTS}",
            "-r -u member input",
            "input",
        ],
        word_sources="src/read/archive.c",
    ),
    "eh_frame": Parser(
        [
            "-shared input --eh-frame-hdr",
            f"{LENIENT} input --eh-frame-hdr --gc-sections --icf=all",
            "-shared -z muldefs features.o input --eh-frame-hdr --emit-relocs",
            "-r -z muldefs input input",
            f"{LENIENT} -pie -z muldefs input input --icf=all --print-size",
        ],
        sections="*.@(eh_frame|sframe)",
        longest_input=32768,
    ),
    "dwarf": Parser(
        [
            "-shared input --gdb-index",
            "-shared input other-types.o --debug-names",
            "-shared input other-types.o --detect-odr-violations",
            "-shared input --strip-debug-non-line",
            "-shared input other-types.o --compact-debug-info --gdb-index --debug-names",
            "-shared -z muldefs types.o input input --compact-debug-info --gc-sections --icf=all",
            "input",
            "-shared types.o input",
            "-shared other-types.o input --gdb-index --strip-debug-non-line --gc-sections",
            "-r input --strip-debug-non-line",
        ],
        sections="*debug_*",
        longest_input=32768,
    ),
    "packages": Parser(
        [
            "dwp -o out input",
            "dwp -o out packed-4.dwp input",
            "dwp -o out input packed-5.dwp",
            "dwp -o out -e input",
            "dwp --verify-only -o input -e packed.so",
            # The harness supplies the input as the objects' packages too.
            "-shared -z muldefs packed-4.o packed-5.o --debug-names --gdb-index --detect-odr-violations",
        ],
        sections="*debug_*",
        longest_input=32768,
    ),
    "scripts": Parser(
        [
            f"{LENIENT} -T input a.o libmembers.a",
            f"{LENIENT} -T input a.o {PROGRAM} --gc-sections -M --print-memory-usage",
            "-shared -T input a.o features.o --orphan-handling=warn",
            "-r -T input a.o code.o",
            f"{LENIENT} a.o input -L.",
            f"{LENIENT} -T input a.o --oformat=binary -N",
        ],
        word_sources="src/script/*.c",
    ),
    "options": Parser(
        ["@input", f"@input {PROGRAM} -L.", "-shared types.o @input"], word_sources="src/options/*.c"
    ),
    "symbol_lists": Parser(
        [
            f"-shared features.o {options}"
            for options in [
                "code.o -z muldefs --version-script=input",
                "--version-script=input --no-undefined-version --default-symver",
                "--dynamic-list=input",
                "--export-dynamic-symbol-list=input -Bsymbolic",
                "--exported-symbols-list=input",
                "--unexported-symbols-list=input",
                "--retain-symbols-file=input",
                "--symbol-ordering-file=input",
                "--section-ordering-file=input",
                "types.o other-types.o --detect-odr-violations --known-odr-violations=input",
            ]
        ],
        word_sources="src/script/parse_versions.c",
    ),
}
