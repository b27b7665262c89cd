"""How fast a link could be on more cores than this machine has, worked out from --time-trace.

For each phase, the trace gives its work and its critical path, the longest chain of tasks that must
wait for one another, both in processor time. On N cores, a scheduler that leaves no core idle while a
task is ready needs at most path + (work - path) / N. But Linux lets one thread at a time write to a file,
so the writes count as a path too, unless the output is mapped. Memory bandwidth and the kernel's other locks
are left out.
"""

import json
import subprocess
from dataclasses import dataclass, replace
from statistics import median

from benchmarking.results import figure, markdown_table
from benchmarking.trial import OURS, Trial

CORE_COUNTS = (2, 8, 16, 64)
RUNS = 5


@dataclass
class Phase:
    """In milliseconds."""

    name: str
    work: float
    path: float
    writing: float

    def time_on(self, cores: int) -> float:
        return max(self.path + (self.work - self.path) / cores, self.writing)

    def longest_chain(self) -> float:
        return max(self.path, self.writing)


def trace_once(trial: Trial, threads: int) -> list[Phase]:
    trace = trial.folder / "trace.json"
    options = [f"--threads={threads}", f"--time-trace={trace}"]
    subprocess.run(trial.commands[OURS] + options, cwd=trial.workload.home, check=True)
    events = json.loads(trace.read_text())["traceEvents"]
    writes = [event for event in events if event["name"] == "pwrite"]
    phases = []
    for phase in events:
        if "critical path" not in phase.get("args", {}):
            continue
        work, path = phase["args"]["work"] / 1000, phase["args"]["critical path"] / 1000
        writing = sum(write["dur"] for write in writes if 0 <= write["ts"] - phase["ts"] < phase["dur"])
        phases.append(Phase(phase["name"], work, path, work * writing / phase["dur"]))
    return phases


def trace_phases(trial: Trial, threads: int) -> dict[str, Phase]:
    runs: dict[str, list[Phase]] = {}
    for _ in range(RUNS):
        for phase in trace_once(trial, threads):
            runs.setdefault(phase.name, []).append(phase)
    return {
        name: Phase(
            name,
            median(phase.work for phase in phases),
            median(phase.path for phase in phases),
            median(phase.writing for phase in phases),
        )
        for name, phases in runs.items()
    }


def projection_row(trial: Trial) -> list[str]:
    """Threads that share a core disturb each other's work, so that is measured on one. The path needs all of
    them, because some work is split only for threads that are idle. So does the question whether the output
    is mapped, which leaves hardly any writes."""
    alone = trace_phases(trial, 1)
    crowded = trace_phases(trial, max(CORE_COUNTS))
    phases = [
        replace(
            phase,
            path=min(crowded[name].path, phase.work),
            writing=phase.writing if crowded[name].writing > phase.writing / 2 else crowded[name].writing,
        )
        for name, phase in alone.items()
    ]
    work = sum(phase.work for phase in phases)
    path = sum(phase.longest_chain() for phase in phases)
    longest = sorted(phases, key=Phase.longest_chain, reverse=True)[:2]
    return [
        f"`{trial.case.title()}`",
        figure(work),
        figure(path),
        f"{path / work:.0%}",
        ", ".join(f"{phase.name} {figure(phase.longest_chain())}" for phase in longest),
        *(figure(sum(phase.time_on(cores) for phase in phases)) for cores in CORE_COUNTS),
    ]


def projection_table(rows: list[list[str]]) -> str:
    cores = [f"{count} cores" for count in CORE_COUNTS]
    return markdown_table(["Link", "Work", "Path", "Share", "Longest in it", *cores], rows)
