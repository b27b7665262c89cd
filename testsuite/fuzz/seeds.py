"""Makes the files that a fuzzed link finds beside its input, and the cases that fuzzing starts from."""

import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from parsers import PARSERS

SUITE = Path(__file__).resolve().parent
TOP = SUITE.parent.parent
SAMPLES = [*SUITE.glob("samples/*"), *TOP.glob("testsuite/stress/samples/*")]

# The triplet, the compiler's flag and the emulation.
TARGETS = {
    "x86_64": ("x86_64-linux-gnu", "-m64", "elf_x86_64"),
    "i386": ("i686-linux-gnu", "-m32", "elf_i386"),
    "sparc64": ("sparc64-linux-gnu", "-m64", "elf64_sparc"),
    "sparc32": ("sparc64-linux-gnu", "-m32", "elf32_sparc"),
}

RECIPE = r"""
$CC -c -O1 -fPIC code.c features.cc library.c
$CC -c -O1 -fno-pic -ffunction-sections -fdata-sections code.c -o fixed.o
$CC -c -O1 -fPIC -DVERSIONED code.c -o versioned.o
$CLANG -c -O1 -fPIC -ffunction-sections -faddrsig -Wa,--crel,--allow-experimental-crel code.c -o crel.o
echo 'int member(int value) { return value; }' | $CC -c -O1 -fPIC -xc - -o member.o
echo 'int tentative = 1;' | $CC -c -xc - -o member-with-a-long-name.o
for section in text text.hot code data rodata bss one two init_array.5; do
    echo ".section .$section,\"a\"; .globl a_${section//./_}; a_${section//./_}: .skip 4"
done | $CC -c -xassembler -Wa,--noexecstack,--no-warn - -o a.o
case $TARGET in x86_64 | i386)
    $CC -c -O1 -fPIC -mtls-dialect=gnu2 -fno-plt -fcf-protection code.c -o descriptors.o
    $CC -c -O1 -fPIC -fsplit-stack code.c -o split-stack.o
    echo | $CC -c -fcf-protection -Wa,-mx86-used-note=yes -xc - -o properties.o ;;
sparc*)
    echo '.register %g2, #scratch; popc %g2, %g1; fzero %f0' | $CC -c -mcpu=ultrasparc3 -Wa,--noexecstack -xassembler - -o properties.o
esac
case $TARGET in x86_64)
    $CC -c -O1 -fPIC -mcmodel=large code.c -o large.o
    $CC -c -O1 -fPIC -ffunction-sections -Wa,--gsframe code.c -o sframe.o
esac
echo 'int packed[99]; int copy(void) { return *packed; }' | $CC -c -O1 -fPIC -g -xc - -o small.o
for method in zlib zlib-gnu zstd; do
    $TRIPLET-objcopy --compress-debug-sections=$method small.o compressed-$method.o
done

echo 'SECTIONS { .text 0x1000 : { *(SORT(.text*)) } .data : { KEEP(*(.data* .rodata*)) } }' >simple.ld
echo 'V1 { global: shared*; *tls_get_addr; }; V2 { versioned; } V1;' >library.map
small_library="$LD -shared -s -z max-page-size=16 -z common-page-size=16 -z noseparate-code"
$small_library library.o --version-script=library.map -soname libshared.so -o libshared.so
$small_library features.o libshared.so -soname libuser.so -rpath '$ORIGIN' --hash-style=sysv -o libuser.so

$TRIPLET-ar rcD libmembers.a member.o member-with-a-long-name.o
$TRIPLET-ar rcDS unindexed.a member.o
$TRIPLET-ar rcDT thin.a member.o libmembers.a
llvm-ar rcD --format=bsd bsd.a member-with-a-long-name.o member.o
SYM64_THRESHOLD=0 llvm-ar rcD wide.a member.o

debug="-c -O1 -fPIC -g -fdebug-prefix-map=$PWD=. -std=c++17 types.cc"
$CC $debug
$CC $debug -DOTHER -o other-types.o
$CC $debug -gdwarf-2 -o dwarf-2.o
$CC $debug -gdwarf-4 -fdebug-types-section -ggnu-pubnames -o dwarf-4.o
$CC $debug -gdwarf-5 -fdebug-types-section -gdwarf64 -o dwarf-64.o
$CC $debug -gsplit-dwarf -o dwarf-split.o
$CLANG $debug -gdwarf-5 -ffunction-sections -o dwarf-clang-5.o
$CLANG $debug -gdwarf-4 -ffunction-sections -gpubnames -o dwarf-clang-4.o
"""

FILE_SEEDS = {
    "elf": "code.o features.o fixed.o versioned.o properties.o crel.o descriptors.o split-stack.o large.o compressed-*.o *.so",
    "archives": "*.a",
    "eh_frame": "features.o fixed.o crel.o sframe.o",
    "dwarf": "types.o dwarf-*.o",
}

SYMBOL_LISTS = [
    'V1 { global: tw[a-z]n; extern "C++" { Shape::*; "int twice<int>(int)"; }; local: *; }; V2 { tls; } V1;',
    "{ global: _start; w?rds; /* comment */ local: *; };",
    '{ tls*; extern "C" { early }; }; # comment',
    "# comment\r\n_start\nwords\n_ZN5Shape*\n[!a-s]l\\s\n",
    ".text._Z*\n.data\nouter::Box<*>\nouter::measure*\n",
]


def make_files(folder: Path, target: str) -> None:
    triplet, flag, emulation = TARGETS[target]
    folder.mkdir(parents=True)
    for sample in SAMPLES:
        shutil.copy(sample, folder)
    (folder / "input").touch()  # The harness supplies its contents.
    tools = f"""TARGET={target} TRIPLET={triplet} CC='{triplet}-gcc {flag}' LD='{triplet}-ld.bfd -m {emulation}'
        CLANG='clang-19 --target={triplet} {flag} -fintegrated-as'"""
    subprocess.run(["bash", "-euc", tools + RECIPE], cwd=folder, check=True)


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
    yield "--build-id=0x12ab --package-metadata='{\"a\":\"%20\"}' -m elf_x86_64 -b binary \"a.o\" @input"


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
                (destination / f"{target}-{number}-{command}").write_bytes(bytes([target, command]) + contents)


def dictionary(parser: str) -> str:
    pattern = PARSERS[parser].word_sources
    code = "".join(path.read_text() for path in TOP.glob(pattern)) if pattern else ""
    words = set(re.findall(r'"([^\s"\\]{2,40})"', re.sub(r"#include.*", "", code)))
    words |= {"0x7fffffffffffffff", "0xffffffff", "4294967296"}
    return "".join(f'"{word}"\n' for word in sorted(words))
