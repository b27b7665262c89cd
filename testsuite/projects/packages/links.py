"""Puts the stand-in for ld in place, and compares the pairs of links that it records."""

import os
import shlex
import shutil
from dataclasses import dataclass
from pathlib import Path

from linked_files import describe, is_made_by_gild, is_program_or_library

LINKER_NAMES = ["ld", "x86_64-linux-gnu-ld"]
FACTS_SHOWN = 8
MISSING_STACK_NOTE = "missing .note.GNU-stack section implies executable stack"


@dataclass
class Result:
    """What one linker made of a command."""

    status: int
    messages: list[str]
    output: Path | None


@dataclass
class Comparison:
    links: int
    differences: list[str]


def install_stand_in(work: Path, linker: bytes) -> Path:
    """Forgets earlier links, and returns the folder that must lead PATH."""
    for name in ("bin", "linker", "links"):
        shutil.rmtree(work / name, ignore_errors=True)
        (work / name).mkdir(parents=True)
    stand_in = Path(__file__).with_name("stand_in.py").read_bytes()
    programs = {work / "bin" / name: stand_in for name in LINKER_NAMES}
    programs[work / "linker/ld"] = linker
    for path, contents in programs.items():
        path.write_bytes(contents)
        path.chmod(0o755)
    return work / "bin"


def read_result(folder: Path) -> Result:
    output = folder / "output"
    return Result(
        status=int((folder / "status").read_text()),
        messages=(folder / "messages").read_text(errors="backslashreplace").splitlines(),
        output=output if output.exists() else None,
    )


def shorten(heading: str, lines: list[str]) -> list[str]:
    shown = [f"{heading}: {line}" for line in lines[:FACTS_SHOWN]]
    if len(lines) > FACTS_SHOWN:
        shown.append(f"{heading}: and {len(lines) - FACTS_SHOWN} more")
    return shown


def compare_outputs(ours: Path, theirs: Path, their_messages: list[str]) -> list[str]:
    if is_program_or_library(ours) and not is_made_by_gild(ours):
        return ["the output does not name gild in .comment"]
    our_file, their_file = describe(ours), describe(theirs)
    # On purpose, gild does not make the stack executable just because an object says nothing about it.
    if any(MISSING_STACK_NOTE in line for line in their_messages):
        their_file.facts = their_file.facts - {"stack flags: RWE"} | {"stack flags: RW"}
    # When a program copies environ, gild binds all its other names to the copy. GNU ld leaves out _environ.
    only_ours = our_file.facts - their_file.facts - our_file.aliases_of_copies
    # GNU ld adds __environ to whatever imports environ. No relocation names it, so it has no effect.
    only_theirs = their_file.facts - our_file.facts - their_file.unused_imports
    return [*shorten("only gild", sorted(only_ours)), *shorten("only GNU ld", sorted(only_theirs))]


def compare_results(ours: Result, theirs: Result) -> list[str]:
    if ours.status != theirs.status:
        return [
            f"exit status: {ours.status} from gild, {theirs.status} from GNU ld",
            *shorten("gild says", ours.messages),
            *shorten("GNU ld says", theirs.messages),
        ]
    if ours.status != 0:
        return []
    # Many of configure's probes take any message for a refusal.
    differences = [] if theirs.messages else shorten("only gild says", ours.messages)
    if ours.output and theirs.output:
        differences += compare_outputs(ours.output, theirs.output, theirs.messages)
    elif ours.output or theirs.output:
        differences.append(f"only {'gild' if ours.output else 'GNU ld'} wrote an output")
    return differences


def compare_record(record: Path) -> list[str]:
    if not (record / "finished").exists():
        return ["the link was interrupted"]
    return compare_results(read_result(record / "gild"), read_result(record / "gnu-ld"))


def compare_links(work: Path) -> Comparison:
    """Keeps the records that differ, each with its command in command.sh, and deletes the others."""
    records = sorted((work / "links").iterdir())
    differences = []
    for record in records:
        lines = compare_record(record)
        if not lines:
            shutil.rmtree(record)
            continue
        folder, output, *words = os.fsdecode((record / "command").read_bytes()).split("\0")
        script = f"cd {shlex.quote(folder)}\n{shlex.join(['ld', *words])}\n"
        (record / "command.sh").write_bytes(os.fsencode(script))
        differences.append("\n    ".join([f"the link of {output} differs; see {record}", *lines]))
    return Comparison(len(records), differences)
