"""Asks gdb, lldb, addr2line and llvm-dwarfdump about a program, in terms that compaction must not change."""

import difflib
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory


@dataclass
class Questions:
    addresses: list[int]
    variables: list[str]
    types: list[str]


def output_of(*command, directory=None):
    return subprocess.run(
        command, cwd=directory, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
    ).stdout


def choose_questions(program: Path, chance: Random, count: int, types: list[str]) -> Questions:
    """The start of `count` functions and a place within each, and as many variables."""
    rows = [line.split() for line in output_of("nm", "-S", "--defined-only", program).splitlines()]
    symbols = [(int(row[0], 16), int(row[1], 16), row[2], row[3]) for row in rows if len(row) == 4]
    functions = [symbol for symbol in symbols if symbol[2] in "tTW" and symbol[1]]
    names = [symbol[3] for symbol in symbols if symbol[2] in "dDbBrR"]
    # Which of several static variables a name means depends on what the debugger has read so far.
    variables = sorted({name for name in names if name.isidentifier()} - repeated(names))
    chosen = chance.sample(functions, min(count, len(functions)))
    addresses = [start + offset for start, size, *_ in chosen for offset in (0, chance.randrange(size))]
    return Questions(addresses, chance.sample(variables, min(count, len(variables))), types)


def repeated(names):
    ordered = sorted(names)
    return {name for name, following in zip(ordered, ordered[1:], strict=False) if name == following}


def ask_addr2line(program, questions):
    return output_of("addr2line", "-afi", "-e", program, *map(hex, questions.addresses))


def ask_gdb(program, questions):
    lines = [f"address {address:x}" for address in questions.addresses]
    lines += [f"variable {name}" for name in questions.variables]
    with TemporaryDirectory() as directory:
        Path(directory, "questions").write_text("\n".join(lines))
        script = Path(__file__).with_name("inside_gdb.py")
        answer = output_of(
            "gdb", "-batch", "-nx", "-iex=set auto-load off", "-x", script, program, directory=directory
        )
    if "Traceback" in answer or f"== {lines[-1]}" not in answer:
        raise RuntimeError(f"gdb failed on {program}:\n{answer[-2000:]}")
    return answer


def ask_lldb(program, questions):
    commands = [f"image lookup -v -a {address:#x}" for address in questions.addresses]
    commands += [f"target variable -D1 {name}" for name in questions.variables]
    commands += [f"type lookup {name}" for name in questions.types]
    with TemporaryDirectory() as directory:
        Path(directory, "commands").write_text("\n".join(commands))
        settings = "settings set interpreter.stop-command-source-on-error false"
        answer = output_of(
            "lldb-19",
            "-b",
            "-x",
            "-O",
            settings,
            "-o",
            "command source -e0 commands",
            program,
            directory=directory,
        )
    # These are the offsets of DIEs.
    answer = re.sub(r"id = \{\w+\}|(DW_OP_convert|_type) 0x\S+|<decoding error>[ 0-9a-f]+", "", answer)
    # lldb takes one for the length, if gcc gives a variable-length array's bound by a reference.
    answer = re.sub(r"char\[\d{3,}\]", "char[]", answer)
    # The spelling of a type depends on which of its DIEs lldb reads first.
    answer = re.sub(r"struct |(?<=>) (?=>)| (?=\*)", "", answer)
    # A collected variable has the address zero, where lldb finds the magic number of ELF.
    answer = re.sub(r".* = 1179403647\n", "", answer)
    # Warnings about the compilers' own DWARF come in no fixed order.
    answer = re.sub(r"warning: .* has no decl\n\n", "", answer)
    # Of the units that have an inline function, any may be named. A class may have gained member functions.
    noise = r"(\(lldb\) target create|Current executable|Executing| *CompileUnit:|    \S.*\(.*;$)"
    return "".join(line for line in answer.splitlines(keepends=True) if not re.match(noise, line))


def find_faults(program):
    """The kinds of fault that LLVM finds. It never finishes if a call site lies in a block."""
    if "call_site" in output_of("readelf", "--debug-dump=abbrev", program):
        return set()
    lines = output_of("llvm-dwarfdump-19", "--verify", program).splitlines()
    return {
        re.sub(r"(0x)?[0-9a-f]*[0-9][0-9a-f]*", "N", line)
        for line in lines
        if re.match("error|warning", line)
    }


def compare(plain: Path, compacted: Path, questions: Questions, tools=(ask_addr2line, ask_gdb, ask_lldb)):
    """Returns a report of the differences, which is empty if there are none."""
    report = []
    for ask in tools:
        before, after = (
            ask(program, questions).replace(program.name, "program").splitlines(keepends=True)
            for program in (plain, compacted)
        )
        report += difflib.unified_diff(before, after, f"{ask.__name__} {plain}", str(compacted), n=2)
    faults = find_faults(compacted)
    if faults:
        report += [f"{fault}\n" for fault in sorted(faults - find_faults(plain))]
    return "".join(report)
