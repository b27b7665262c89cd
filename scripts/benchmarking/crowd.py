"""Several links at once, as under `make -j`.

All linkers keep the same inputs and outputs in the page cache, which the kernel can take back. A machine
runs out of the rest: private memory and page tables. So that is sampled, for the whole machine.
"""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from benchmarking.results import figure, markdown_table
from benchmarking.timing import wait_for_orphans
from benchmarking.trial import OURS, Trial

PRIVATE_KINDS = ("AnonPages:", "PageTables:", "Shmem:")
SECONDS_BETWEEN_SAMPLES = 0.004
ROUNDS = 5


@dataclass
class CrowdSample:
    wall_ms: float
    private_mb: float


def private_megabytes() -> float:
    lines = Path("/proc/meminfo").read_text().splitlines()
    return sum(int(line.split()[1]) for line in lines if line.startswith(PRIVATE_KINDS)) / 1024


def link_at_once(trial: Trial, name: str, count: int) -> CrowdSample:
    output = str(trial.output(name))
    commands = [
        [f"{word}.{number}" if word == output else word for word in trial.commands[name]]
        for number in range(count)
    ]
    before = peak = private_megabytes()
    start = time.perf_counter()
    links = [subprocess.Popen(command, cwd=trial.workload.home) for command in commands]
    while any(link.poll() is None for link in links):
        peak = max(peak, private_megabytes())
        time.sleep(SECONDS_BETWEEN_SAMPLES)
    wall_seconds = time.perf_counter() - start
    wait_for_orphans()
    if any(link.returncode != os.EX_OK for link in links):
        sys.exit(f"{name} failed on {trial.case.title()}")
    return CrowdSample(wall_seconds * 1000, peak - before)


def crowd_rows(trial: Trial, count: int) -> list[list[str]]:
    """The first round only makes the outputs that the others replace."""
    rounds = [{name: link_at_once(trial, name, count) for name in trial.commands} for _ in range(1 + ROUNDS)]
    times = {name: median(samples[name].wall_ms for samples in rounds[1:]) for name in trial.commands}
    peaks = {name: median(samples[name].private_mb for samples in rounds[1:]) for name in trial.commands}
    return [
        [
            f"`{trial.case.title()}`",
            name,
            figure(times[name]),
            figure(peaks[name]),
            f"{times[name] / times[OURS]:.1f}",
            f"{peaks[OURS] / peaks[name]:.0%}" if peaks[name] > 0 else "",
        ]
        for name in trial.commands
    ]


def crowd_table(rows: list[list[str]]) -> str:
    return markdown_table(["Link", "Linker", "Total ms", "Peak MB", "gild's speed", "gild's memory"], rows)
