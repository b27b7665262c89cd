"""Workloads: real link lines, with their inputs kept in the cache.

A recipe is a shell script. It builds its inputs in the current directory, ends with one link by a
compiler driver that has $CAPTURE among its options, and writes `check`, a script that must succeed
on the output ($1). With ONLY_CAPTURE=1, that link is recorded but not run.

Lines that start with "# Needs:" name its Debian packages, a "# Too slow:" line names peers to leave out,
and a "# Starts:" line gives a command that does little more than load OUTPUT.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

from benchmarking import CACHE

INSTALL_PACKAGES = Path(__file__).resolve().parent.parent / "install-packages"
CAPTURING_LINKER = """#!/bin/sh
printf '%s\\n' "$@" >"$(dirname "$0")/../args"
[ -z "$ONLY_CAPTURE" ] || exit 0
# The compiler driver lists the folders of its own tools, where a cross linker is.
PATH=${COMPILER_PATH:+$COMPILER_PATH:}$PATH
exec ld.bfd "$@"
"""


class Workload:
    def __init__(self, recipe: Path) -> None:
        self.recipe = recipe
        self.name = recipe.stem
        self.home = CACHE / "workloads" / self.name

    def is_ready(self) -> bool:
        return (self.home / "ready").exists()

    def words_after(self, heading: str) -> list[str]:
        lines = re.findall(rf"^# {heading}:(.*)", self.recipe.read_text(), re.MULTILINE)
        return " ".join(lines).split()

    def prepare(self) -> None:
        # Even a ready workload links against its packages' libraries.
        subprocess.run([str(INSTALL_PACKAGES), "benchmark", *self.words_after("Needs")], check=True)
        if self.is_ready():
            return
        print(f"preparing {self.name}", flush=True)
        linker = self.home / "capture" / "ld"
        linker.parent.mkdir(parents=True, exist_ok=True)
        linker.write_text(CAPTURING_LINKER)
        linker.chmod(0o755)
        environment = os.environ | {"CAPTURE": f"-B{linker.parent}/"}
        subprocess.run(["bash", "-e", str(self.recipe)], cwd=self.home, env=environment, check=True)
        (self.home / "ready").touch()

    def link_line(self, output: Path) -> list[str]:
        arguments = (self.home / "args").read_text().splitlines()
        arguments[arguments.index("-o") + 1] = str(output)
        return arguments

    def start_command(self, output: Path) -> list[str]:
        words = self.words_after("Starts")
        if not words:
            sys.exit(f"{self.recipe} has no '# Starts:' line")
        return [str(output) if word == "OUTPUT" else word for word in words]

    def emulation(self) -> str:
        arguments = self.link_line(Path())
        option = next(word for word in arguments if word.startswith("-m"))
        return option.removeprefix("-m") or arguments[arguments.index(option) + 1]

    def accepts(self, output: Path) -> bool:
        command = ["bash", "-e", "check", str(output)]
        return subprocess.run(command, cwd=self.home, capture_output=True, check=False).returncode == 0


def find_workloads(folder: Path, names: list[str]) -> list[Workload]:
    recipes = [folder / f"{name}.sh" for name in names] or sorted(folder.glob("*.sh"))
    for recipe in recipes:
        if not recipe.exists():
            sys.exit(f"there is no workload {recipe.stem} in {folder}")
    return [Workload(recipe) for recipe in recipes]
