"""Usage: wait_for_idle_link.py LINKER

Standard output is the pipe that LINKER reads as its ready list. Returns when the linker has read all of it,
has done what it can ahead of time, and sleeps until more comes; or when nothing reads the pipe any more.
"""

import fcntl
import os
import select
import sys
import termios
from contextlib import suppress
from pathlib import Path

PIPE = 1
MILLISECONDS_BETWEEN_LOOKS = 2


def pipe_is_empty():
    return not any(fcntl.ioctl(PIPE, termios.FIONREAD, bytes(4)))


def is_sleeping_reader(process, linker):
    with suppress(OSError):
        if (process / "exe").samefile(linker):
            pipe = os.fstat(PIPE)
            reads_pipe = any(os.path.samestat(file.stat(), pipe) for file in (process / "fd").iterdir())
            state = (process / "stat").read_text().rpartition(")")[2].split()[0]
            return reads_pipe and state == "S"
    return False


def main():
    # With no events asked for, poll reports only that the reading end has been closed.
    hang_up = select.poll()
    hang_up.register(PIPE, 0)
    while not hang_up.poll(MILLISECONDS_BETWEEN_LOOKS):
        processes = Path("/proc").glob("[0-9]*")
        if pipe_is_empty() and any(is_sleeping_reader(process, sys.argv[1]) for process in processes):
            return


main()
