"""A target's tools. The compiler is asked once how it links; after that, linkers are called directly."""

import re
import shlex
import subprocess
from functools import cache
from pathlib import Path

TRIPLETS = {
    "x86_64": "x86_64-linux-gnu",
    "i386": "i686-linux-gnu",
    "aarch64": "aarch64-linux-gnu",
    "armhf": "arm-linux-gnueabihf",
    "riscv64": "riscv64-linux-gnu",
    "sparc64": "sparc64-linux-gnu",
    "sparc32": "sparc64-linux-gnu",
}
PLACEHOLDER = "-lPLACEHOLDER"


def execute(command, directory, check=False, cpu_seconds=20):
    limits = ["prlimit", f"--cpu={cpu_seconds}", "--core=0"]
    result = subprocess.run(
        [*limits, *command],
        cwd=directory,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )
    if check and result.returncode:
        raise RuntimeError(f"{shlex.join(command)} failed in {directory}:\n{result.stdout}")
    return result


@cache
def driver_link_arguments(compiler, mode):
    lines = execute([*compiler, "-###", "-fno-use-linker-plugin", mode, PLACEHOLDER], ".", check=True).stdout
    return shlex.split(next(line for line in lines.splitlines() if "collect2" in line))[1:]


class Toolchain:
    def __init__(self, target, scratch: Path):
        self.target = target
        self.is_x86 = target in ("x86_64", "i386")
        self.is_sparc = target.startswith("sparc")
        self.has_static_pie = not self.is_sparc and target not in ("armhf", "riscv64")
        self.triplet = TRIPLETS[target]
        self.compiler = (self.tool("gcc"), *(["-m32"] if target == "sparc32" else []))
        self.sysroot = Path("/usr", self.triplet)
        if target == "sparc32":
            root = scratch / "sparc32-root"
            root.mkdir()
            (root / "lib").symlink_to(self.sysroot / "lib32")
            self.sysroot = root

    def tool(self, name):
        return f"{self.triplet}-{name}"

    def link_arguments(self, mode, arguments):
        """What the driver would pass. The modes -r and -nostdlib get no start-up files or C library."""
        template = driver_link_arguments(self.compiler, "-shared" if mode in ("-r", "-nostdlib") else mode)
        emulation = re.search(r"(?:^| )(-m ?\w+)", " ".join(template))[1].split()
        if mode == "-r":
            return [*emulation, "-r", *arguments]
        if mode == "-nostdlib":
            return [*emulation, "-shared", *arguments]
        place = template.index(PLACEHOLDER)
        return [*template[:place], "--no-as-needed", *arguments, *template[place + 1 :]]

    def run_command(self, program):
        if self.target == "x86_64":
            return ["env", "LD_LIBRARY_PATH=.", program]
        emulator = "qemu-" + {"sparc32": "sparc32plus", "armhf": "arm"}.get(self.target, self.target)
        return [emulator, "-L", str(self.sysroot), "-E", f"LD_LIBRARY_PATH=.:{self.sysroot}/lib", program]
