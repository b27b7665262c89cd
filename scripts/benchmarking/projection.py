"""How fast a link could be on more cores than this machine has, worked out from --time-trace.

For each phase, the trace gives its work and its critical path, the longest chain of tasks that must
wait for one another, both in processor time. On N cores, a scheduler that leaves no core idle while a
task is ready needs at most path + (work - path) / N. Memory bandwidth and the kernel's locks are left out.
"""

import json
import subprocess
from dataclasses import dataclass
from statistics import median

from benchmarking.results import figure, markdown_table
from benchmarking.trial import OURS, Trial

CORE_COUNTS = (2, 8, 16, 64)
RUNS = 5


@dataclass
class Phase:
    name: str
    work_ms: float
    path_ms: float


def trace_once(trial: Trial) -> list[Phase]:
    """Some work is split only for threads that are idle, so there must be as many as are projected."""
    trace = trial.folder / "trace.json"
    options = [f"--threads={max(CORE_COUNTS)}", f"--time-trace={trace}"]
    subprocess.run(trial.commands[OURS] + options, cwd=trial.workload.home, check=True)
    return [
        Phase(event["name"], event["args"]["work"] / 1000, event["args"]["critical path"] / 1000)
        for event in json.loads(trace.read_text())["traceEvents"]
        if "critical path" in event.get("args", {})
    ]


def projection_row(trial: Trial) -> list[str]:
    phases = [
        Phase(runs[0].name, median(run.work_ms for run in runs), median(run.path_ms for run in runs))
        for runs in zip(*(trace_once(trial) for _ in range(RUNS)), strict=True)
    ]
    work = sum(phase.work_ms for phase in phases)
    path = sum(phase.path_ms for phase in phases)
    longest = sorted(phases, key=lambda phase: phase.path_ms, reverse=True)[:3]
    return [
        f"`{trial.case.title()}`",
        figure(work),
        figure(path),
        f"{path / work:.0%}",
        *(figure(path + (work - path) / cores) for cores in CORE_COUNTS),
        ", ".join(f"{phase.name} {figure(phase.path_ms)}" for phase in longest),
    ]


def projection_table(rows: list[list[str]]) -> str:
    cores = [f"{count} cores" for count in CORE_COUNTS]
    return markdown_table(["Link", "Work", "Path", "Share", *cores, "Longest in the path"], rows)
