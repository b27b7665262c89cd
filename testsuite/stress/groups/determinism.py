"""The same link gives the same bytes."""

import os
import re

from cases import case, expect
from linking import build, expect_working, thread_options
from processes import shell

SOURCE = """
#include <map>
#include <sstream>
int NAME() {
    std::map<std::string, int> values;
    std::stringstream text("21");
    try { values.at("key"); } catch (std::exception &) { text >> values["key"]; }
    return values["key"];
}
"""
WHOLE_LIBRARY = "-Wl,--whole-archive,-l:libstdc++.a,--no-whole-archive"
MODES = [
    "-pie",
    "-static",
    "-static-libstdc++ -Wl,--gc-sections,--icf=all",
    f"-shared -Wl,-O2 {WHOLE_LIBRARY}",
    f"-r {WHOLE_LIBRARY}",
    "-Wl,--gdb-index",
    "-Wl,--compress-debug-sections=zlib",
]
CROWDED_RUNS = 10
AMID_GARBAGE = """sh -c 'yes | head -c 9M >out; MALLOC_PERTURB_=165 exec "$@"' sh"""


def write_inputs():
    command = "g++ -xc++ - -c -g -ggnu-pubnames -fPIC -ffunction-sections"
    shell(f"{command} -DNAME=a -o a.o", SOURCE)
    shell(f"{command} -DNAME=b -o b.o", SOURCE + "int a(); int main() { return a() + b(); }")


def linker_arguments(mode):
    commands = shell(f"g++ -### -fno-use-linker-plugin ../a.o ../b.o {mode} 2>&1")
    return re.findall(r"collect2 (.*)", commands)[0]


def run_group():
    write_inputs()
    first_outputs = {}
    for mode in MODES:
        with case(f"[{mode}] first link"):
            first_outputs[mode] = build(linker_arguments(mode))
            if WHOLE_LIBRARY not in mode:
                expect_working()

    variants = [
        ("repeated", "", ""),
        ("on another day", "", "env ASAN_OPTIONS=verify_asan_link_order=0 faketime -f +400d"),
        ("on one CPU", "", f"taskset -c {min(os.sched_getaffinity(0))}"),
        ("with a dirty heap, over a larger file", "", AMID_GARBAGE),
        *[(options, options, "") for options in thread_options(1, 2, 8, 64)],
    ]
    for mode, first in first_outputs.items():
        for name, options, under in variants:
            with case(f"[{mode}] {name}"):
                arguments = f"{linker_arguments(mode)} {options}"
                for _ in range(CROWDED_RUNS if options.endswith("=64") else 2):
                    expect(build(arguments, under) == first, "the output differs from the first link's")
