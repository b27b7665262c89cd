"""Broken inputs are linked, or refused with a message: no crash, hang or blow-up."""

import os
import re
import shutil
import signal
from pathlib import Path
from random import Random

from cases import case, expect, last_case_passed, settings
from damage import damage
from inputs import EXIT, SAMPLES, assemble
from linking import OUTPUT, expect_orderly_end, is_sanitized, link
from processes import shell

GIBIBYTE = 1 << 30
NESTING = 200_000
# The seed and the prefix map make the objects, and so the damage, the same on every run.
REPRODUCIBLE = '-frandom-seed=1 -ffile-prefix-map="$PWD"=.'
COMPILE = f"-xc++ - -c -O1 -g -ggnu-pubnames -fPIC -ffunction-sections {REPRODUCIBLE}"
COMPILERS_BY_EMULATION = {
    "aarch64linux": "aarch64-linux-gnu-g++",
    "armelf_linux_eabi": "arm-linux-gnueabihf-g++",
    "elf32_sparc": "sparc64-linux-gnu-g++ -m32",
    "elf64lriscv": "riscv64-linux-gnu-g++",
    "elf64_sparc": "sparc64-linux-gnu-g++",
    "elf_i386": "i686-linux-gnu-g++",
    "elf_x86_64": "g++",
}
LIBRARY_SOURCE = """
int puts(const char *), shared_data;
__thread int shared_tls;
int shared(int x) { return puts("x"); }
"""
# Damage can leave a file valid, but at odds with another. The message then names that one.
FOLLOWS_FROM_VALID_INPUT = re.compile(r"\.\./\w+\.(o|a|so)")
PIE = "-pie --unresolved-symbols=ignore-all"
MODES = [
    "-shared --eh-frame-hdr",
    "-shared --gc-sections",
    "-shared --icf=all",
    "-shared --gdb-index",
    "-shared --compress-debug-sections=zlib",
    "-r",
]
# The input to damage, a link that reads it as `bad`, and how many ways to damage it.
BINARY_PLANS = [
    *[("main.o", f"{mode} bad", 25) for mode in MODES],
    *[("zlib.o", f"{mode} bad", 10) for mode in MODES],
    ("main.o", f"{PIE} bad ../lib.a ../lib.so", 30),
    ("lib.so", f"{PIE} ../main.o ../lib.a bad", 60),
    ("lib.a", "-shared ../main.o bad", 25),
    ("lib.a", "-shared --whole-archive bad", 15),
    ("member.o", "-shared ../main.o bad.a", 25),
]
TEXT_PLANS = [
    ("layout.ld", "../plain.o -T bad", 90),
    ("inputs.ld", "-shared ../main.o bad", 30),
    ("versions.map", "-shared ../main.o ../lib.so --undefined-version --version-script bad", 60),
]


def write_inputs(compiler):
    source = (SAMPLES / "features.cc").read_text()
    for name, flags in {"main.o": "", "zlib.o": "-gz -gdwarf-4"}.items():
        shell(f"{compiler} {COMPILE} {flags} -o {name}", source)
    shell(f"{compiler} -xc - -c -o plain.o", "void _start(void) {} void (*pointer)(void) = _start;")
    shell(f"{compiler} {COMPILE} -o member.o", 'extern "C" int member(int x) { return x; }')
    shell("cp member.o long_member_name.o && rm -f lib.a && ar rcsD lib.a plain.o long_member_name.o")
    options = "-Wl,-soname,lib.so,--version-script=versions.map"
    shell(f"{compiler} -xc - -shared -fPIC -o lib.so {options}", LIBRARY_SOURCE)


def put_in_archive(member):
    """bad.a is lib.a with other bytes for its last member, and the same index."""
    archive, old_size = Path("../lib.a").read_bytes(), os.path.getsize("../member.o")
    header_end = len(archive) - old_size
    Path("bad.a").write_bytes(archive[: header_end - 12] + b"%-10d`\n" % len(member) + member)


def memory_cap():
    if is_sanitized():
        return "env ASAN_OPTIONS=hard_rss_limit_mb=2048:detect_leaks=0"
    return f"--data={3 * GIBIBYTE}"


def check_survival(name, arguments, data, *statuses):
    with case(name):
        Path("bad").write_bytes(data)
        if "bad.a" in arguments:
            put_in_archive(data)
        result = link(arguments, f"--fsize={GIBIBYTE} {memory_cap()}", cpu_limit=2)
        too_large = result.status == -signal.SIGXFSZ or "File too large" in result.stderr
        expect(not too_large, "an output of over 1 GB")
        expect(result.peak_bytes < GIBIBYTE, f"{result.peak_bytes >> 20} MB of memory")
        expect_orderly_end(result, *statuses)
        expect(result.status or OUTPUT.exists(), "exit 0 without an output")
        culprit = "bad.a(long_member_name.o)" if "bad.a" in arguments else "bad"
        is_traced = culprit in result.stderr or FOLLOWS_FROM_VALID_INPUT.search(result.stderr)
        expect(result.status == 0 or is_traced, f"the message does not name the file: {result}")


def check_random_damage(name, arguments, count):
    data = Path(name).read_bytes()
    title = f"{name} [{arguments}]"
    check_survival(f"{title} undamaged", arguments, data, 0)
    if not last_case_passed():  # Refusals would prove nothing.
        return
    for attempt in range(count):
        description, broken = damage(data, Random(f"{settings.seed} {title} {attempt}"))
        check_survival(f"{title} {description}", arguments, broken, 0, 1)


def nest(opening, middle, closing=""):
    return opening * NESTING + middle + closing * NESTING


def check_deep_nesting():
    for name, arguments, text in [
        ("parentheses", "-T bad", f"x = {nest('(', '1', ')')};"),
        ("negation", "-T bad", f"x = {nest('~ ', '1')};"),
        ("sum", "-T bad", f"x = {nest('', '_start', ' + 1')};"),
        ("AS_NEEDED", "bad", f"INPUT({nest('AS_NEEDED(', '../lib.so', ')')})"),
        ("extern", "-shared --version-script bad", "{" + nest('extern "C" {', "x;", "};") + "};"),
    ]:
        check_survival(f"deep {name}", f"../plain.o {arguments}", text.encode(), 0, 1)


def check_self_inclusion():
    for arguments, text in [("-T bad", "INCLUDE bad"), ("bad", "INPUT(bad)"), ("@bad", "@bad")]:
        name = f"file that includes itself by {text}"
        check_survival(name, f"../plain.o {arguments}", f"{text}\n".encode(), 1)


def run_group():
    for name in ("layout.ld", "inputs.ld", "versions.map"):
        shutil.copy(SAMPLES / name, name)
    # The last target's inputs serve the scripts too.
    for emulation, compiler in COMPILERS_BY_EMULATION.items():
        write_inputs(compiler)
        for name, arguments, count in BINARY_PLANS:
            check_random_damage(name, f"-m {emulation} {arguments}", count)
    assemble("plain.o", f".globl _start; _start: {EXIT}.data; .quad _start")
    for plan in TEXT_PLANS:
        check_random_damage(*plan)
    check_deep_nesting()
    check_self_inclusion()
