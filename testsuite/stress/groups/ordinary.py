"""Files saved the way people save them mean the same as their clean form."""

import re
from itertools import product
from pathlib import Path

from cases import case, expect
from inputs import STEP_IN_OWN_SECTION, assemble, chain_ends, repeat
from linking import LOADER, OUTPUT, build, expect_orderly_end, expect_working, link
from processes import shell

OBJECTS = "../ends.o ../chain.o"
LIBRARY = f"{OBJECTS} -shared -Bsymbolic -e _start"
SYMBOL_LIST_OPTIONS = [
    "--retain-symbols-file",
    "--symbol-ordering-file",
    "--exported-symbols-list",
    "--unexported-symbols-list",
]
ODD_NAMES = ["my old files", "Zoë-日本語", "a(1)+b,c=d@e"]

# Ways to save a text. In the texts below, a <name> may be quoted.
LINE_FORMS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "a BOM": lambda text: "\ufeff" + text,
    "a BOM on each line, as after cat": lambda text: re.sub("(?m)^", "\ufeff", text),
    "lone CRs": lambda text: text.replace("\n", "\r"),
    "no final newline": str.rstrip,
    "blank lines": lambda text: text.replace("\n", "\n\n"),
}
WORD_FORMS = LINE_FORMS | {
    "tabs": lambda text: re.sub("(?m)^| |$", "\t", text),
    "quoted names": lambda text: re.sub("[<>]", '"', text),
}
SCRIPT_FORMS = WORD_FORMS | {
    "# comments": lambda text: f'# Zoë\'s "list" {{\n{text}# the end',
    "/* comments */": lambda text: text.replace("\n", ' /* Zoë\'s "note";\n * { */\n'),
}
LINKER_SCRIPT = """ENTRY(<_start>)
SECTIONS {
. = 0x500000 + SIZEOF_HEADERS;
.text : { *(<.text.f0000001>) *(.text .text.*) }
<edge> = .;
}
"""
# The kind of file, the link without it, the option that reads it, its text, and the forms it may take.
TEXT_FILES = [
    ("linker script", OBJECTS, "--script=file", LINKER_SCRIPT, SCRIPT_FORMS),
    ("input script", "../ends.o", "file", "GROUP (\n<../chain.o>\n)\n", SCRIPT_FORMS),
    (
        "version script",
        LIBRARY,
        "--version-script=file",
        "V1 {\nglobal: <f0000001>;\nlocal: *;\n};\n",
        SCRIPT_FORMS,
    ),
    (
        "dynamic list",
        f"{OBJECTS} -pie {LOADER}",
        "--dynamic-list=file",
        "{\n<f0000000>;\n<f0000001>;\n};\n",
        SCRIPT_FORMS,
    ),
    ("response file", "", "@file", "<../ends.o> -e <_start>\n<../chain.o>\n", WORD_FORMS),
    ("included script", OBJECTS, "--script=../includer", LINKER_SCRIPT, SCRIPT_FORMS),
    *[
        (f"list for {option}", LIBRARY, f"{option}=file", "f0000001\nf0000000\n", LINE_FORMS)
        for option in SYMBOL_LIST_OPTIONS
    ],
    ("section list", OBJECTS, "--section-ordering-file=file", ".text.f0000001\n.text.f0000000\n", LINE_FORMS),
]


def build_with_text(arguments, text):
    Path("file").write_bytes(re.sub("[<>]", "", text).encode())
    return build(arguments)


def check_text_file(kind, base, option, clean, forms):
    arguments = f"{base} {option}"
    with case(f"{kind}, clean"):
        output = build_with_text(arguments, clean)
        expect_working()
        expect(link(base).status or OUTPUT.read_bytes() != output, "the file has no effect")
    for name, form in forms.items():
        with case(f"{kind} with {name}"):
            same = build_with_text(arguments, clean) == build_with_text(arguments, form(clean))
            expect(same, "the output differs from the clean form's")
    for encoding, mark in product(("utf-16-le", "utf-16-be"), ("\ufeff", "")):
        with case(f"{kind} in {encoding}, {'with' if mark else 'without'} a mark"):
            Path("file").write_text(mark + re.sub("[<>]", "", clean), encoding)
            result = link(arguments)
            expect_orderly_end(result, 1)
            expect(re.search("file: .*UTF-16", result.stderr), result)


def check_link(name, preparation, arguments):
    with case(name):
        shell(preparation)
        build(f"../ends.o {arguments}")
        expect_working()


def check_unusual_archives():
    check_link("empty archive", "ar rcs lib.a", "../chain.o lib.a --whole-archive lib.a")
    check_link("thin archive in another directory", "mkdir d && ar rcsT d/lib.a ../chain.o", "d/lib.a")
    check_link("archive without an index", "ar rcS lib.a ../chain.o", "lib.a")
    check_link("archive with a text member", "echo hi >README && ar rcs lib.a README ../chain.o", "lib.a")
    check_link(
        "empty objects",
        "as -o s.o && gcc -xc -c -o c.o - && ar rcs lib.a s.o",
        "s.o c.o lib.a ../chain.o",
    )


def check_odd_name(name):
    path = f"{name}/{name}.o"
    shell(f"mkdir '{name}' && cp chain.o '{path}'")
    shell(f"ar rcs '{name}/lib{name}.a' '{path}' && ar rcsT '{name}.a' '{path}'")
    check_link(f"{name!a} in input and output paths", f"ln -s '{name}' out", f"'../{path}' -o '{name}'")
    check_link(f"{name!a} in -L and -l", "", f"'-L../{name}' '-l{name}'")
    check_link(f"{name!a} in a thin archive", "", f"'../{name}.a'")
    check_link(f"{name!a} in a response file", f"""echo '../"{path}"' >file""", "@file")
    check_link(f"{name!a} in a script", f"""echo 'INPUT("../{path}")' >file""", "file")


def run_group():
    assemble("ends.o", chain_ends(2))
    assemble("chain.o", repeat(STEP_IN_OWN_SECTION, 2))
    Path("includer").write_text("INCLUDE file\n")
    for text_file in TEXT_FILES:
        check_text_file(*text_file)
    check_unusual_archives()
    for name in ODD_NAMES:
        check_odd_name(name)
