"""One case, set up for several linkers."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

from benchmarking.cases import Case
from benchmarking.timing import Sample, take_turns
from benchmarking.workloads import Workload

OURS = "gild"
FLOOR = "copy"
TMPFS = Path("/dev/shm")
INPUT_SUFFIXES = {".o", ".a", ".rlib"}
READ_SIZE = 1 << 17
# Has gcc run collect2, and that the linker, as always, but on the recorded line and nothing more.
PLAIN_SPECS = "*link_command:\n%(linker) %o\n\n"


def evict(path: Path) -> None:
    with path.open("rb") as file:
        os.fdatasync(file)
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def read_through(path: Path) -> None:
    """In small steps, because the linkers are charged with this process's peak memory."""
    with path.open("rb") as file:
        while file.read(READ_SIZE):
            pass


class Trial:
    def __init__(self, case: Case, workload: Workload, folder: Path) -> None:
        """`folder` takes the outputs, and is the caller's to remove."""
        self.case = case
        self.workload = workload
        self.folder = folder
        self.commands: dict[str, list[str]] = {}
        self.own_inputs = [path for path in workload.home.rglob("*") if path.suffix in INPUT_SUFFIXES]
        # Whoever reads a file first decides the size of its pages in the cache, so no linker is to be first.
        for path in self.own_inputs:
            evict(path)
            read_through(path)

    def output(self, name: str) -> Path:
        return self.folder / f"out.{name}"

    def through_gcc(self, name: str, command: list[str]) -> list[str]:
        tools = self.folder / name
        tools.mkdir()
        (tools / "ld").symlink_to(command[0])
        (tools / "plain.specs").write_text(PLAIN_SPECS)
        passed_on = [word for argument in command[1:] for word in ("-Xlinker", argument)]
        return ["gcc", f"-B{tools}/", f"-specs={tools}/plain.specs", *passed_on]

    def enter(self, name: str, linker: list[str]) -> bool:
        """Add the linker, unless it fails or its output does not work."""
        command = linker + self.workload.link_line(self.output(name)) + shlex.split(self.case.flags)
        if self.case.through_gcc:
            command = self.through_gcc(name, command)
        link = subprocess.run(command, cwd=self.workload.home, capture_output=True, check=False)
        if link.returncode != 0 or not self.workload.accepts(self.output(name)):
            return False
        self.commands[name] = command
        return True

    def before_run(self, name: str) -> None:
        if self.case.fresh:
            self.output(name).unlink(missing_ok=True)
        for path in self.own_inputs if self.case.cold else ():
            evict(path)

    def measure(self, seconds: float) -> dict[str, Sample]:
        copy = ["cp", "--reflink=never", "--sparse=never", "--remove-destination"]
        floor = {FLOOR: [*copy, str(self.output(OURS)), str(self.output(FLOOR))]}
        medians = take_turns(self.commands | floor, self.workload.home, seconds, self.before_run)
        for name in self.commands:
            if not self.workload.accepts(self.output(name)):
                sys.exit(f"the output of {name} for {self.case.title()} does not work")
        return medians

    def count_system_calls(self, name: str) -> int:
        summary = self.folder / "calls"
        tracer = ["strace", "--follow-forks", "--summary-only", "--summary-columns=calls", f"-o{summary}"]
        subprocess.run(tracer + self.commands[name], cwd=self.workload.home, check=True)
        calls, _total = summary.read_text().splitlines()[-1].split()
        return int(calls)
