"""Running the linker under test, and judging what it did."""

import shlex
from functools import cache
from pathlib import Path

from cases import expect, settings
from processes import SYMPTOM, run

OUTPUT = Path("out")
LOADER = "-dynamic-linker /lib64/ld-linux-x86-64.so.2"
HEALTHY_STATUS = 42  # What every generated program exits with.


@cache
def is_sanitized():
    """A sanitizer reserves terabytes of addresses, and so runs under no limit on them."""
    linker = Path(settings.linker).read_bytes()
    return b"__asan_init" in linker or b"__tsan_init" in linker


def link(arguments, under="", cpu_limit=20, meanwhile=None):
    """`under` holds prlimit options, or a command that wraps the linker, or both."""
    return run(f"{under} {shlex.quote(settings.linker)} -o {OUTPUT} {arguments}", cpu_limit, meanwhile)


def expect_orderly_end(result, *statuses):
    expect(result.status in statuses and not result.hung and not SYMPTOM.search(result.stderr), result)
    expect(result.status == 0 or result.stderr.strip(), "a failure without a message")


def build(arguments, under=""):
    """Link successfully, and return the output's bytes."""
    expect_orderly_end(link(arguments, under), 0)
    return OUTPUT.read_bytes()


def expect_working(program="./out", status=HEALTHY_STATUS):
    result = run(program)
    expect(result.status == status, f"the output does not work: {result}")


def thread_options(*counts):
    """The options for these thread counts; none for a linker that has no threads."""
    if link("--threads --thread-count=2 -v").status != 0:
        return []
    return [f"--threads --thread-count={count}" for count in counts]
