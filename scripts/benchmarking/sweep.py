"""Each linker's time on 1, 2, 4 and more processors, up to all that this machine has.

The linkers are both confined to that many processors and told to start that many threads.
"""

import os

from benchmarking.results import figure, markdown_table
from benchmarking.timing import take_turns
from benchmarking.trial import Trial


def thread_counts() -> list[int]:
    most = len(os.sched_getaffinity(0))
    return sorted({2**power for power in range(most.bit_length())} | {most})


def times_on(trial: Trial, count: int, seconds: float) -> dict[str, float]:
    processors = os.sched_getaffinity(0)
    commands = {name: [*command, f"--threads={count}"] for name, command in trial.commands.items()}
    os.sched_setaffinity(0, sorted(processors)[:count])
    medians = take_turns(commands, trial.workload.home, seconds, trial.before_run)
    os.sched_setaffinity(0, processors)
    return {name: sample.wall_ms for name, sample in medians.items()}


def sweep_rows(trial: Trial, seconds: float) -> list[list[str]]:
    columns = [times_on(trial, count, seconds) for count in thread_counts()]
    return [
        [
            f"`{trial.case.title()}`",
            name,
            *(figure(times[name]) for times in columns),
            f"{columns[0][name] / columns[-1][name]:.1f}",
        ]
        for name in trial.commands
    ]


def sweep_table(rows: list[list[str]]) -> str:
    return markdown_table(["Link", "Linker", *map(str, thread_counts()), "Gain"], rows)
