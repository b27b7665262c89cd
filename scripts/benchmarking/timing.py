"""Measuring commands.

Wall time ends when the caller's wait() returns. CPU time and peak memory also count any child left
running, and the next run starts only once that child is gone.
"""

import ctypes
import os
import resource
import sys
import time
from collections.abc import Callable
from contextlib import chdir, suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median

PR_SET_CHILD_SUBREAPER = 36
FEWEST_ROUNDS = 4
MOST_ROUNDS = 200


@dataclass
class Sample:
    wall_ms: float
    cpu_ms: float
    peak_mb: float
    page_faults: float


def adopt_orphans() -> None:
    """Make it possible to wait for what a linker leaves in the background."""
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def wait_for_orphans() -> list[resource.struct_rusage]:
    usages = []
    with suppress(ChildProcessError):
        while True:
            usages.append(os.wait4(-1, 0)[2])
    return usages


def time_once(command: list[str], error_stream: int = 2) -> Sample:
    redirection = [(os.POSIX_SPAWN_DUP2, error_stream, 2)]
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ, file_actions=redirection), 0)
    wall_seconds = time.perf_counter() - start
    if status != 0:
        sys.exit(f"{command[0]} failed in {Path.cwd()}")
    usages = [usage, *wait_for_orphans()]
    cpu_seconds = sum(usage.ru_utime + usage.ru_stime for usage in usages)
    peak_kb = max(usage.ru_maxrss for usage in usages)
    page_faults = sum(usage.ru_minflt + usage.ru_majflt for usage in usages)
    return Sample(wall_seconds * 1000, cpu_seconds * 1000, peak_kb / 1024, page_faults)


def median_sample(samples: list[Sample]) -> Sample:
    return Sample(
        median(sample.wall_ms for sample in samples),
        median(sample.cpu_ms for sample in samples),
        median(sample.peak_mb for sample in samples),
        median(sample.page_faults for sample in samples),
    )


def take_turns(
    commands: dict[str, list[str]], folder: Path, seconds: float, before_run: Callable[[str], None]
) -> dict[str, Sample]:
    """Run the commands in rounds and return their medians. The first round only warms the caches."""
    samples: dict[str, list[Sample]] = {name: [] for name in commands}
    deadline = time.monotonic() + seconds
    with chdir(folder):
        for finished_rounds in range(MOST_ROUNDS):
            if finished_rounds >= FEWEST_ROUNDS and time.monotonic() > deadline:
                break
            for name, command in commands.items():
                before_run(name)
                samples[name].append(time_once(command))
    return {name: median_sample(runs[1:]) for name, runs in samples.items()}
