"""Carries out one plan with both linkers, and compares the results."""

import difflib
import re
import shlex
from pathlib import Path

from interfaces import Interface
from sources import EXTRAS, PRELUDE, write_unit
from toolchain import execute
from units import FUNCTION, IFUNC, INLINE, VERSIONED

SAME, REFUSED, DIFFERENT = "same", "refused by both", "different"
# GNU ld, or its program, failed. There is nothing to compare with, but gild's program should still work.
VOID, SUSPECT = "void", "suspect"

# GNU ld's refusals of links that gild, like gold, carries out.
GNU_LIMITS = [
    r"BFD .* assertion fail",
    r"against STT_GNU_IFUNC symbol .* isn't",
    r"unsupported non-PIC call to IFUNC",
    # On AArch64 it says this of fixed code even if the program itself has the definition.
    r"copy relocation against non-copyable protected symbol",
    # gild lets a program hide what a library needs.
    r"is referenced by DSO",
    # It checks a dropped library that the loader would not bring in, or finds fewer definitions for one.
    r"lib\d.so: undefined reference to",
    # It finds a name in a library's dependency, and prefers that to a common symbol or __start_NAME.
    r"DSO missing from command line",
]


# glibc calls no resolver of a program before it has relocated the libraries. Position-independent i386
# programs have no PLT entry to export in an IFUNC's place, with any linker.
LOADER_LIMIT = "unsatisfiable circular dependency"


def build_objects(random, toolchain, program, directory):
    def compile_source(name, text, flags, compiler=toolchain.compiler):
        command = [*compiler, "-c", "-w", "-pipe", "-fno-exceptions", "-funwind-tables", *flags, name]
        (directory / name).write_text(f"// {shlex.join(command)}\n{text}")
        execute(command, directory, check=True)

    for unit in [*program.units, *program.fallbacks]:
        name = unit.name + (".cc" if unit.is_cxx else ".c")
        compile_source(
            name, write_unit(random, unit), [unit.model, *unit.flags], unit.compiler or toolchain.compiler
        )
    compile_source("extras.c", PRELUDE + EXTRAS, ["-fPIC"])
    compile_source("runtime.c", Path(__file__).with_name("runtime.c").read_text(), ["-fPIC"])
    make_archive(toolchain, "fallback.a", [f"{unit.name}.o" for unit in program.fallbacks], directory)


def make_archive(toolchain, path, members, directory):
    # Naming a plugin that is none keeps ar from loading the system's, which takes most of its time.
    execute([toolchain.tool("ar"), "rcs", "--plugin=/dev/null", path, *members], directory, check=True)


def differences(subject, expected, actual):
    lines = list(difflib.unified_diff(expected, actual, n=0, lineterm=""))[2:]
    names = {"-": "GNU ld", "+": "gild  "}
    return [f"{subject}: {names[line[0]]}: {line[1:]}" for line in lines if line[0] in names]


class Side:
    """One linker's outputs, with a script that makes and runs them again."""

    def __init__(self, linker, directory):
        self.linker = linker
        self.directory = directory
        directory.mkdir()

    def execute(self, command, **limits):
        with (self.directory / "commands.sh").open("a") as script:
            print(shlex.join(command), file=script)
        return execute(command, self.directory, **limits)

    def run(self, toolchain):
        result = self.execute(toolchain.run_command("./program"))
        # The loader warns of PLT entries that GNU ld for SPARC makes without need.
        lines = re.sub(r"warning: direct reference to protected.*\n", "", result.stdout).splitlines()
        return result.returncode, [f"status {result.returncode}", *lines]


def judge_refusal(link, expected, actual):
    if link.left_to_gnu and expected.returncode and actual.returncode:
        return VOID, expected.stdout.splitlines()
    if expected.returncode < 0 and actual.returncode in (0, 1):
        return VOID, ["GNU ld crashed or hung"]
    if expected.returncode and actual.returncode == 1:
        return REFUSED, [result.stdout.partition("\n")[0] for result in (expected, actual)]
    if actual.returncode == 0 and any(re.search(limit, expected.stdout) for limit in GNU_LIMITS):
        return VOID, expected.stdout.splitlines()
    outcomes = ([f"status {result.returncode}", *result.stdout.splitlines()] for result in (expected, actual))
    return DIFFERENT, differences(link.output, *outcomes)


def allow_equal_functions(expected, actual):
    """GNU ld gives some functions two addresses, which C forbids. gild may give fewer, but not more."""
    kinds = FUNCTION + IFUNC + INLINE + VERSIONED
    sighting = re.compile(rf"(\w+ ([{kinds}]\d) .*): is (\w+ \2 .*)")
    theirs, ours = (
        {match[1]: match[3] for line in lines if (match := sighting.fullmatch(line))}
        for lines in (expected, actual)
    )
    allowed = {
        f"{label}: is {first}": f"{label}: is {theirs[label]}"
        for label, first in ours.items()
        if label in theirs and ours.get(theirs[label]) == first
    }
    return [allowed.get(line, line) for line in actual]


def link_arguments(toolchain, link):
    return toolchain.link_arguments(link.mode, [*link.arguments, "-o", link.output])


def try_without_gnu(toolchain, plan, gild, reasons):
    """Has gild alone make every file of the plan. Its program must work, unless gild has said why not."""
    for link in plan.links:
        result = gild.execute([gild.linker, *link_arguments(toolchain, link), *link.gild_arguments])
        if result.returncode not in (0, 1):
            return DIFFERENT, [f"{link.output}: gild ends with status {result.returncode}"]
        if result.returncode or "does not export" in result.stdout:
            return VOID, reasons
    status, lines = gild.run(toolchain)
    if status == 0 or (toolchain.target == "i386" and LOADER_LIMIT in lines[-1]):
        return VOID, reasons
    return SUSPECT, [f"gild's program: {lines[0]}: {lines[-1]}", *reasons]


def compare(toolchain, plan, gnu, gild):
    """Returns a verdict, and lines that explain it."""
    for path, text in plan.texts.items():
        (gnu.directory / path).write_text(text)
    for path, members in plan.archives.items():
        make_archive(toolchain, path, members, gnu.directory)
    found = []
    for link in plan.links:
        arguments = link_arguments(toolchain, link)
        expected = gnu.execute([gnu.linker, *arguments], cpu_seconds=2)
        linker = gnu.linker if link.left_to_gnu else gild.linker
        actual = gild.execute([linker, *arguments, *link.gild_arguments])
        if expected.returncode or actual.returncode:
            verdict, lines = (DIFFERENT, found) if found else judge_refusal(link, expected, actual)
            return try_without_gnu(toolchain, plan, gild, lines) if verdict == VOID else (verdict, lines)
        if link.mode != "-r":
            theirs, ours = (
                Interface(toolchain, side.directory / link.output, side is gnu) for side in (gnu, gild)
            )
            found += differences(link.output, theirs.lines(ours), ours.lines(theirs) + ours.complaints)
    status, expected = gnu.run(toolchain)
    if status and not found:
        return try_without_gnu(toolchain, plan, gild, [f"GNU ld's program: {expected[0]}: {expected[-1]}"])
    found += differences("output", expected, allow_equal_functions(expected, gild.run(toolchain)[1]))
    return (DIFFERENT, found) if found else (SAME, [])


def describe_symbol(program, plan, lines):
    """Says what the linked units do with the first symbol that the lines name."""
    name = next((word for word in re.findall(r"[a-z]\d", "\n".join(lines)) if word in program.names), None)
    for link in plan.links:
        yield f"{link.output} = {link.mode} {' '.join(link.arguments + link.gild_arguments)}".replace(
            "../", ""
        )
    for path, members in plan.archives.items():
        yield f"{path} = {' '.join(members)}".replace("../", "")
    for unit in program.units:
        for mention in unit.mentions:
            if mention.name == name and unit not in plan.unused:
                yield f"{name} in {unit.name} {unit.model}: {mention}"
