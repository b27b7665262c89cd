"""The linkers to compare with."""

import getpass
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarking import CACHE

PEERS_PREFIX = CACHE / "peers"
DEBIAN_KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
KNOWN_PEERS = {
    "bfd": "/usr/bin/ld.bfd",
    "gold": "/usr/bin/ld.gold",
    "lld": shlex.quote(f"{PEERS_PREFIX}/bin/ld.lld"),
    "mold": shlex.quote(f"{PEERS_PREFIX}/bin/mold"),
    "mold3": shlex.quote(f"{PEERS_PREFIX}/bin/mold3"),
}

# GNU ld and gold come as one program for each family of targets.
CROSS_PREFIXES = {
    "aarch64linux": "aarch64-linux-gnu-",
    "armelf_linux_eabi": "arm-linux-gnueabihf-",
    "elf64lriscv": "riscv64-linux-gnu-",
    "elf64_sparc": "sparc64-linux-gnu-",
    "elf32_sparc": "sparc64-linux-gnu-",
}


def install_from_conda_forge() -> None:
    """Debian's mold and lld are older and slower than conda-forge's, and would flatter us."""
    if all((PEERS_PREFIX / "bin" / name).exists() for name in ("mold", "ld.lld")):
        return
    if not shutil.which("micromamba"):
        sys.exit("install micromamba, or name your own linkers with --peer NAME=COMMAND")
    create = ["micromamba", "create", "--yes", "--prefix", str(PEERS_PREFIX), "--channel", "conda-forge"]
    subprocess.run([*create, "mold", "lld=22.1.6"], check=True)


def unpack_from_unstable(packages: list[str], destination: Path) -> None:
    """apt gets lists of its own for this, so the system learns nothing of Debian unstable."""
    query = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"]
    mirrors = subprocess.check_output(query, text=True).split()
    if not mirrors:
        sys.exit("apt knows no Debian mirror; run `apt-get update`")
    with TemporaryDirectory() as scratch:
        work = Path(scratch)
        (work / "lists/partial").mkdir(parents=True)
        (work / "none").mkdir()
        (work / "sources.list").write_text(f"deb [signed-by={DEBIAN_KEYRING}] {mirrors[0]} unstable main\n")
        settings = {
            "Dir::Etc::sourcelist": work / "sources.list",
            "Dir::Etc::sourceparts": work / "none",
            "Dir::State::lists": work / "lists",
            "Dir::Cache": work,
            "APT::Sandbox::User": getpass.getuser(),
        }
        apt_get = ["apt-get", "-qq", *(f"--option={name}={value}" for name, value in settings.items())]
        subprocess.run([*apt_get, "update"], check=True)
        subprocess.run([*apt_get, "download", *packages], cwd=work, check=True)
        for package in work.glob("*.deb"):
            subprocess.run(["dpkg-deb", "--extract", package, destination], check=True)


def install_mold3() -> None:
    """conda-forge does not have it yet."""
    link = PEERS_PREFIX / "bin/mold3"
    if link.exists():
        return
    root = PEERS_PREFIX / "unstable"
    subprocess.run([Path(__file__).parents[1] / "install-packages", "patchelf"], check=True)
    unpack_from_unstable(["mold", "libmimalloc3"], root)
    libraries = next(root.glob("usr/lib/*/libmimalloc*")).parent
    subprocess.run(["patchelf", "--set-rpath", libraries, root / "usr/bin/mold"], check=True)
    link.symlink_to("../unstable/usr/bin/mold")


def install_peers() -> None:
    install_from_conda_forge()
    install_mold3()


def find_command(text: str) -> list[str]:
    """Links are not resolved, because some linkers look at their own name."""
    program, *arguments = shlex.split(text)
    path = shutil.which(program)
    if not path:
        hint = "; run `scripts/benchmark peers`" if program.startswith(str(PEERS_PREFIX)) else ""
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
