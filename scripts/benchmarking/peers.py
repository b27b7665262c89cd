"""The linkers to compare with."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from benchmarking import CACHE

PEERS_PREFIX = CACHE / "peers"
KNOWN_PEERS = {
    "bfd": "/usr/bin/ld.bfd",
    "gold": "/usr/bin/ld.gold",
    "lld": shlex.quote(f"{PEERS_PREFIX}/bin/ld.lld"),
    "mold": shlex.quote(f"{PEERS_PREFIX}/bin/mold"),
}

# GNU ld and gold come as one program for each family of targets.
CROSS_PREFIXES = {
    "aarch64linux": "aarch64-linux-gnu-",
    "elf64_sparc": "sparc64-linux-gnu-",
    "elf32_sparc": "sparc64-linux-gnu-",
}


def install_peers() -> None:
    """Debian's mold and lld are older and slower than conda-forge's, and would flatter us."""
    if all((PEERS_PREFIX / "bin" / name).exists() for name in ("mold", "ld.lld")):
        return
    if not shutil.which("micromamba"):
        sys.exit("install micromamba, or name your own linkers with --peer NAME=COMMAND")
    create = ["micromamba", "create", "--yes", "--prefix", str(PEERS_PREFIX), "--channel", "conda-forge"]
    subprocess.run([*create, "mold", "lld"], check=True)


def find_command(text: str) -> list[str]:
    """Links are not resolved, because some linkers look at their own name."""
    program, *arguments = shlex.split(text)
    path = shutil.which(program)
    if not path:
        hint = f"; run `{sys.argv[0]} peers`" if program.startswith(str(PEERS_PREFIX)) else ""
        sys.exit(f"cannot run {program}{hint}")
    return [os.path.abspath(path), *arguments]


def find_peers(descriptions: list[str]) -> dict[str, list[str]]:
    peers = {}
    for description in descriptions:
        name, _, command = description.partition("=")
        peers[name] = find_command(command or KNOWN_PEERS.get(name, name))
    return peers


def command_for(emulation: str, command: list[str]) -> list[str]:
    program = Path(command[0])
    cross_program = program.with_name(CROSS_PREFIXES.get(emulation, "") + program.name)
    return [str(cross_program), *command[1:]] if cross_program.exists() else command
