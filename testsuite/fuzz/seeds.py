"""Makes the files that a fuzzed link finds beside its input, and the cases that fuzzing starts from."""

import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from parsers import PARSERS

SUITE = Path(__file__).resolve().parent
TOP = SUITE.parent.parent
TARGETS = ["x86_64", "i386", "sparc64", "sparc32"]

FILE_SEEDS = {
    "elf": "code.o features.o fixed.o versioned.o properties.o crel.o descriptors.o"
    " split-stack.o large.o compressed-*.o *.so",
    "archives": "*.a",
    "eh_frame": "features.o fixed.o crel.o sframe.o",
    "dwarf": "types.o dwarf-*.o",
    "packages": "loose-*.dwo packed-?.dwp packed.so",
}

SYMBOL_LISTS = [
    'V1 { global: tw[a-z]n; extern "C++" { Shape::*; "int twice<int>(int)"; }; local: *; }; V2 { tls; } V1;',
    "{ global: _start; w?rds; /* comment */ local: *; };",
    '{ tls*; extern "C" { early }; }; # comment',
    "# comment\r\n_start\nwords\n_ZN5Shape*\n[!a-s]l\\s\n",
    ".text._Z*\n.data\nouter::Box<*>\nouter::measure*\n",
]


def make_files(folder: Path, target: str) -> None:
    folder.mkdir(parents=True)
    subprocess.run(
        ["bash", SUITE / "make-files.sh"], cwd=folder, env=os.environ | {"TARGET": target}, check=True
    )


def scripts_in_tests() -> Iterator[str]:
    quoted = re.compile(r"<<-?'?(\w+)'?\n(.*?)\n\1\n|'([^']*)'", re.DOTALL)
    command = re.compile(r"\b[A-Z_]{5,} *[({]|INCLUDE |= .*;")
    for test in sorted(TOP.glob("testsuite/link/scripts/*.sh")):
        code = re.sub(r"(?m)^#.*", "", test.read_text(errors="replace"))
        texts = (match[2] or match[3] for match in quoted.finditer(code))
        yield from (text for text in texts if text and command.search(text))


def options_in_manual() -> Iterator[str]:
    values = {
        "FILE": "versions.map",
        "SYMBOL=EXPRESSION": "edge=_start+4*2",
        "SECTION=ADDRESS": ".text=0x10000",
        "SYMBOL": "member",
        "ADDRESS": "0x20000",
        "SIZE|COUNT|LEVEL": "2",
        "FORMAT": "zlib",
        "DIR": ".",
    }
    for spellings in re.findall(r"(?m)^- `(.*?)`", (TOP / "docs/options.md").read_text()):
        option = re.sub(r"[][]|\|.*", "", spellings.split(", ")[0])
        for placeholder, value in values.items():
            option = re.sub(placeholder, value, option)
        yield option
    yield '--build-id=0x12ab --package-metadata=\'{"a":"%20"}\' -m elf_x86_64 -b binary "a.o" @input'


def seed_files(parser: str, folder: Path) -> list[bytes]:
    if parser in FILE_SEEDS:
        paths = [path for pattern in FILE_SEEDS[parser].split() for path in sorted(folder.glob(pattern))]
        return [path.read_bytes() for path in paths]
    texts = {"scripts": scripts_in_tests(), "options": options_in_manual(), "symbol_lists": SYMBOL_LISTS}
    return [text.encode() for text in texts[parser]]


def write_seeds(parser: str, target_folders: list[Path], destination: Path) -> None:
    destination.mkdir(parents=True)
    for target, folder in enumerate(target_folders):
        for number, contents in enumerate(seed_files(parser, folder)):
            if parser not in FILE_SEEDS and number % len(target_folders) != target:
                continue
            for command in range(len(PARSERS[parser].commands)):
                (destination / f"{target}-{number}-{command}").write_bytes(
                    bytes([target, command]) + contents
                )


def dictionary(parser: str) -> str:
    pattern = PARSERS[parser].word_sources
    code = "".join(path.read_text() for path in TOP.glob(pattern)) if pattern else ""
    words = set(re.findall(r'"([^\s"\\]{2,40})"', re.sub(r"#include.*", "", code)))
    words |= {"0x7fffffffffffffff", "0xffffffff", "4294967296"}
    return "".join(f'"{word}"\n' for word in sorted(words))
