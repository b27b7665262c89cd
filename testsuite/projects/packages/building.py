"""Runs a package's debian/rules, which configures, builds and tests it, cut off from the network."""

import os
import re
import subprocess
import tempfile
from pathlib import Path

from outcomes import Outcome, read_outcome
from sources import CACHE, HERE, Package, PackageError

TIME_LIMIT_SECONDS = 3600
SYSTEM_PATH = "/usr/lib/ccache:/usr/bin:/bin:/usr/sbin:/sbin"
# At its older levels, debhelper keeps a log of the steps that are done.
BUILD_STAMP = re.compile(r"(?=.*stamp).*(build|check|test)|.*\.debhelper\.log$")

# The build gets a network with nothing but its own loopback, and no process outlives it. It runs as an
# ordinary user, because tests of permissions fail for root.
ISOLATION = [
    *("unshare", "--map-root-user", "--net", "--pid", "--mount-proc", "--kill-child"),
    *("sh", "-c", 'ip link set lo up && "$@"; exit', "sh"),
    *("unshare", "--map-user=1000", "--map-group=1000"),
]


def check_isolation() -> None:
    result = subprocess.run([*ISOLATION, "true"], env={"PATH": SYSTEM_PATH}, capture_output=True, text=True)
    if result.returncode != 0:
        raise PackageError(f"builds need a private network namespace: {result.stderr}")


def run_rules(package: Package, tree: Path, log: Path, variables: dict[str, str]) -> Outcome:
    with tempfile.TemporaryDirectory() as home, log.open("wb") as output:
        environment = {
            "PATH": SYSTEM_PATH,
            "HOME": home,
            "TMPDIR": home,
            "LC_ALL": "C.UTF-8",
            "CCACHE_DIR": str(CACHE / "ccache"),
            "CCACHE_NOHASHDIR": "1",
            **package.environment(),
            **variables,
        }
        environment["DEB_BUILD_OPTIONS"] += f" parallel={os.environ.get('JOBS', os.cpu_count())}"
        command = ["timeout", "--foreground", "--signal=KILL", str(TIME_LIMIT_SECONDS), "nice", *ISOLATION]
        # dpkg-buildpackage sets the variables that the rules may count on.
        command += ["dpkg-buildpackage", "--no-check-builddeps", "--rules-target=build-arch"]
        result = subprocess.run(
            command, cwd=tree, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
    return read_outcome(log, result.returncode == 0)


def with_stand_in(folder: Path) -> dict[str, str]:
    return {"PATH": f"{folder}:{SYSTEM_PATH}"}


def without_configuring() -> dict[str, str]:
    return {"DH_EXTRA_ADDONS": "configured", "PERL5LIB": str(HERE / "perl")}


def delete_outputs(tree: Path, outputs: set[Path]) -> None:
    """Also deletes the files that stand for them, so that the next build links and tests again."""
    for output in outputs:
        output.unlink()
        if output.parent.name == ".libs":
            # make knows only libtool's wrapper of a program, and the .la file of a library.
            folder = output.parent.parent
            for path in [folder / output.name, *folder.glob("*.la")]:
                path.unlink(missing_ok=True)
    for path in [*tree.glob("*"), *tree.glob("debian/*"), *tree.glob("stamps/*")]:
        if path.is_file() and path.stat().st_size < 1024 and BUILD_STAMP.match(str(path.relative_to(tree))):
            path.unlink()
