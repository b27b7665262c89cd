"""Cases and their verdicts."""

import shutil
from contextlib import chdir, contextmanager
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Settings:
    linker: str = ""
    seed: int = 1
    keep: bool = False


class CannotArrangeError(Exception):
    """This system does not allow the situation that a case needs."""


settings = Settings()
verdicts = []


def expect(condition, complaint):
    if not condition:
        raise AssertionError(complaint)


@contextmanager
def case(name):
    """Judge the body, which runs in an empty directory just below its group's inputs."""
    folder = Path(str(len(verdicts))).absolute()
    folder.mkdir()
    try:
        with chdir(folder):
            yield
        verdicts.append("PASS")
    except (AssertionError, OSError, CannotArrangeError) as reason:
        verdicts.append("SKIP" if isinstance(reason, CannotArrangeError) else "FAIL")
        print(f"{verdicts[-1]} {folder.parent.name}/{folder.name} {name}: {reason}", flush=True)
    if not (settings.keep and verdicts[-1] == "FAIL"):
        shutil.rmtree(folder)


def last_case_passed():
    return verdicts[-1] == "PASS"
