"""Running commands under limits, and learning how they ended."""

import ctypes
import os
import re
import shlex
import signal
import subprocess
import tempfile
import threading
from contextlib import suppress
from dataclasses import dataclass

PR_SET_CHILD_SUBREAPER = 36
# Messages that betray a fault in the linker rather than in its input.
SYMPTOM = re.compile(
    r"internal error|[Aa]ssertion|terminate called|PLEASE submit|Sanitizer|runtime error:|Too many open"
    r"|[Oo]ut of memory|bad_alloc|(?<!\d: )memory exhausted|Cannot allocate memory"
)


@dataclass
class Result:
    status: int = 0  # Negative for a signal.
    stderr: str = ""
    cpu_seconds: float = 0
    peak_bytes: int = 0
    hung: bool = False

    def __str__(self):
        if self.hung:
            ending = "hang"
        elif self.status < 0:
            ending = signal.strsignal(-self.status)
        else:
            ending = f"exit {self.status}"
        lines = self.stderr.strip().splitlines() or [""]
        telling_line = next(filter(SYMPTOM.search, lines), lines[0])
        return f"{ending} {telling_line[:160]!a}"


def adopt_orphans():
    """Make it possible to wait for what a command leaves in the background."""
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def wait_for_group(group):
    result = Result()
    with suppress(ChildProcessError):
        while True:
            _, status, usage = os.wait4(-group, 0)
            result.status = result.status or os.waitstatus_to_exitcode(status)
            result.cpu_seconds += usage.ru_utime + usage.ru_stime
            result.peak_bytes = max(result.peak_bytes, usage.ru_maxrss * 1024)
    return result


def run(command, cpu_limit=20, meanwhile=None):
    """Run a command, which may begin with prlimit options. `meanwhile` is called with its process group."""
    with tempfile.TemporaryFile() as scratch, tempfile.TemporaryFile() as messages:
        child = subprocess.Popen(
            ["prlimit", "--core=0", f"--cpu={cpu_limit}:{cpu_limit + 1}", *shlex.split(command)],
            stdin=scratch,
            stdout=scratch,
            stderr=messages,
            process_group=0,
            env=os.environ | {"TMPDIR": os.getcwd(), "LC_ALL": "C"},
        )
        watchdog = threading.Timer(15 + 5 * cpu_limit, os.killpg, (child.pid, signal.SIGKILL))
        watchdog.start()
        if meanwhile:
            meanwhile(child.pid)
        result = wait_for_group(child.pid)
        child.returncode = result.status  # Popen must not wait again.
        out_of_cpu = result.status == -signal.SIGXCPU or result.cpu_seconds > cpu_limit
        result.hung = watchdog.finished.is_set() or out_of_cpu
        watchdog.cancel()
        result.stderr = os.pread(messages.fileno(), 1 << 20, 0).decode(errors="replace")
        return result


def shell(command, text=""):
    """Run a step that prepares inputs, and return what it prints."""
    return subprocess.check_output(command, shell=True, input=text, text=True)
