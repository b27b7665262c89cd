"""The list of packages, their sources, and what must be installed to build them."""

import os
import re
import shlex
import shutil
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "gild/packages"
DOWNLOADS = CACHE / "downloads"
TOOLS = ["build-essential", "debhelper", "ccache", "iproute2", "util-linux", "python3"]

# Documentation is not built. gcc-multilib conflicts with the cross compilers that gild's own tests need.
UNWANTED = re.compile(r"doxygen|graphviz|texlive.*|python3-sphinx.*|g(cc|\+\+)-multilib")
TOOLCHAIN = re.compile(r"(binutils|gcc|g\+\+|cpp|gfortran|clang|llvm|lld|libc6)\b")


class PackageError(Exception):
    """A package cannot be tried, for a reason that has nothing to do with the linker."""


@dataclass
class Package:
    name: str
    settings: dict[str, str] = field(default_factory=dict)

    @property
    def work(self) -> Path:
        return CACHE / self.name

    def environment(self) -> dict[str, str]:
        """A setting adds to the default of its variable."""
        variables = {"DEB_BUILD_OPTIONS": "nodoc noopt", "DEB_BUILD_PROFILES": "nodoc"}
        for name, value in self.settings.items():
            variables[name] = f"{variables[name]} {value}" if name in variables else value
        return variables

    def control_file(self) -> Path | None:
        versions = sorted(DOWNLOADS.glob(f"{self.name}_*.dsc"), key=os.path.getmtime)
        return versions[-1] if versions else None


def read_list(path: Path) -> list[Package]:
    packages = []
    for line in path.read_text(encoding="utf-8-sig").splitlines():
        if words := shlex.split(line, comments=True):
            settings = dict(word.split("=", 1) for word in words[1:])
            packages.append(Package(words[0], settings))
    return packages


def install_tools() -> None:
    subprocess.run([HERE / "../../../scripts/install-packages", *TOOLS], check=True)


def download(packages: list[Package]) -> None:
    """A package that fails here is reported when its turn comes."""
    names = [package.name for package in packages if not package.control_file()]
    if names:
        subprocess.run([HERE / "../download-sources", DOWNLOADS, *names])


def unpack(package: Package, tree: Path) -> None:
    control_file = package.control_file()
    if not control_file:
        raise PackageError("its source could not be downloaded")
    shutil.rmtree(tree, ignore_errors=True)
    tree.parent.mkdir(parents=True, exist_ok=True)
    command = ["dpkg-source", "--no-copy", "--extract", str(control_file), str(tree)]
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode != 0:
        control_file.unlink()
        raise PackageError(f"its source is incomplete; the next run downloads it again\n{result.stderr}")


def missing_dependencies(package: Package, tree: Path) -> list[str]:
    environment = os.environ | package.environment() | {"LC_ALL": "C"}
    command = ["dpkg-checkbuilddeps", "-B"]
    result = subprocess.run(command, cwd=tree, env=environment, capture_output=True, text=True)
    unmet = re.search(r"Unmet build dependencies: (.*)", result.stderr)
    # The list has only spaces between its entries: "flex bison (>= 3) gawk | mawk".
    alternative = r"[^\s(|]+(?: \([^)]*\))?"
    entries = re.findall(rf"{alternative}(?: \| {alternative})*", unmet[1]) if unmet else []
    return [entry.replace(":native", "") for entry in entries if not UNWANTED.fullmatch(entry.split()[0])]


def apt_get(*arguments: str) -> str:
    command = ["env", "LC_ALL=C", "DEBIAN_FRONTEND=noninteractive", "apt-get", "--yes", "--no-remove"]
    command += ["--no-install-recommends", "-o", "DPkg::Lock::Timeout=600", *arguments]
    if os.geteuid() != 0:
        command.insert(0, "sudo")
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode != 0:
        raise PackageError(f"its build dependencies cannot be installed\n{result.stderr}")
    return result.stdout


def install_dependencies(package: Package, tree: Path) -> None:
    """Never removes a package, nor upgrades a part of the toolchain."""
    missing = missing_dependencies(package, tree)
    if not missing:
        return
    print(f"Installing {', '.join(missing)}", flush=True)
    plan = apt_get("--simulate", "satisfy", *missing)
    upgrades = re.findall(r"^Inst (\S+) \[", plan, re.MULTILINE)
    if replaced := [name for name in upgrades if TOOLCHAIN.match(name)]:
        raise PackageError(f"its build dependencies would replace {', '.join(replaced)}")
    apt_get("satisfy", *missing)
