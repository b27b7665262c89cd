"""Ten times the input gives a working program for at most 13 times the instructions.

valgrind counts them, which gives the same figure on every run, unlike a clock.
"""

import os
from contextlib import chdir
from pathlib import Path

from cases import case, expect
from inputs import STEP, STEP_IN_OWN_SECTION, assemble, assemble_chain, repeat, write_chain_of_objects
from linking import LOADER, OUTPUT, expect_working, link
from processes import shell

ALLOWED_GROWTH = 13
COUNTING = "valgrind -q --tool=cachegrind --cache-sim=no --cachegrind-out-file=counts"
# This step counts itself only if its merged string still holds its name.
STEP_WITH_STRING = """
    .section .rodata.str1.1,"aMS",@progbits,1
    .L{name}: .string "{name}", "{next}"
    .text
    .globl {name}
    {name}: lea .L{name}(%rip),%rsi; mov (%rsi),%rax; cmp 1f(%rip),%rax; jne {next}
    inc %edi; jmp {next}
    1: .ascii "{name}"
"""
CHAINS = {
    "symbols.o": (STEP, 20000),
    "sections.o": (STEP_IN_OWN_SECTION, 7000),
    "strings.o": (STEP_WITH_STRING, 10000),
    "orphans.o": ('.section code_{name},"ax"; ' + STEP, 7000),
    "few.o": (STEP_IN_OWN_SECTION, 2000),
    "groups.o": ('.section .text.{name},"axG",@progbits,{name},comdat; ' + STEP, 3000),
}
LINKS = {
    "objects": "ends.o @list",
    "archive members in reverse order": "ends.o lib.a",
    "exported symbols": f"symbols.o -pie --export-dynamic --hash-style=both {LOADER}",
    "input sections": "sections.o",
    "output sections": "orphans.o",
    "merged strings": "strings.o",
    "version script globs": "few.o -shared -Bsymbolic -e _start --version-script globs",
    "script section patterns": "few.o -T script",
    "COMDAT groups": "groups.o groups.o groups.o",
    "groups with local signatures": "few.o local-groups.o",
    "symbols of a script": "few.o assignments",
    "versions that each hide the rest": "few.o -shared -Bsymbolic -e _start --version-script nodes",
    "run paths": f"few.o -pie {LOADER} @run-paths",
    "garbage collection chain": "sections.o --gc-sections",
    "versioned references": f"few.o users.o ./first.so --as-needed ./second.so -pie {LOADER}",
}
FAILING_LINKS = {
    "errors in one script": "few.o -shared --no-undefined-version --version-script absent",
}


def write_versioned_inputs(count):
    """Each reference makes the linker ask whether the second library is needed for it."""
    assemble("users.o", ".data\n" + repeat(".symver u{name}, v{name}@V1; .quad u{name}\n", count))
    assemble("versioned.o", repeat(".globl v{name}; v{name}: ret\n", count))
    Path("versions").write_text("V1 { *; };\n")
    shell("ld.bfd -shared versioned.o --version-script versions -o first.so && cp first.so second.so")


def write_inputs(factor):
    write_versioned_inputs(4000 * factor)
    write_chain_of_objects(1000 * factor)
    shell("ar --target=elf64-x86-64 qcs lib.a @list")
    for name, (step, length) in CHAINS.items():
        assemble_chain(name, step, length * factor)
    globs = repeat("{name}*;\n", 2000 * factor)
    Path("globs").write_text(f"V1 {{ global:\n{globs}local: *; }};\n")
    Path("nodes").write_text(repeat("V{name} {{ global: {name}; local: *; }};\n", 2000 * factor))
    Path("assignments").write_text(repeat("a{name} = 1;\n", 20000 * factor))
    Path("run-paths").write_text(repeat("-rpath /{name}\n", 1000 * factor))
    Path("absent").write_text(f"V1 {{ {repeat('a{name}; ', 5000 * factor)} }};")
    groups = repeat('.section .text.g{name},"axG",@progbits,g{name},comdat; nop\n', 10000 * factor)
    assemble("local-groups.o", groups)
    patterns = repeat("*(.text.{name}*)\n", 2000 * factor)
    sections = f". = 0x400000 + SIZEOF_HEADERS; .text : {{ {patterns} *(.text) }}"
    Path("script").write_text(f"ENTRY(_start) SECTIONS {{ {sections} }}")


def count_instructions(arguments, status, factor):
    with chdir(f"../x{factor}"):
        OUTPUT.unlink(missing_ok=True)
        # Threads that wait would add a count of their own, which depends on timing.
        result = link(f"{arguments} --no-threads", COUNTING, cpu_limit=120)
        expect(not result.hung and result.status == status, f"at {factor}N: {result}")
        if status == 0:
            expect_working()
        return int(Path("counts").read_text().rpartition("summary:")[2])


def run_group():
    for factor in (1, 10):
        os.mkdir(f"x{factor}")
        with chdir(f"x{factor}"):
            write_inputs(factor)
    for name, arguments in (LINKS | FAILING_LINKS).items():
        with case(name):
            status = 1 if name in FAILING_LINKS else 0
            growth = count_instructions(arguments, status, 10) / count_instructions(arguments, status, 1)
            expect(growth <= ALLOWED_GROWTH, f"ten times the input took {growth:.1f} times the instructions")
