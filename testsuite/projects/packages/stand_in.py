#!/usr/bin/python3 -IS
"""What a build runs as ld: links with GNU ld and then with gild, and records both results.

The build sees only gild's output, messages and status. links.py installs this file as WORK/bin/ld, and reads
the records in WORK/links/. It runs for every link, so it imports only modules that load at once.
"""

import os
import sys
import time

GNU_LD = "/usr/bin/ld.bfd"
WORK = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))


def expand_response_files(arguments: list[str]) -> list[str]:
    words = []
    for argument in arguments:
        if argument.startswith("@") and os.path.isfile(argument[1:]):
            import shlex

            words += expand_response_files(shlex.split(os.fsdecode(read(argument[1:]))))
        else:
            words.append(argument)
    return words


def find_output(words: list[str]) -> str:
    output = "a.out"
    for previous, word in zip(["", *words], words, strict=False):
        if previous in ("-o", "--output"):
            output = word
        elif word.startswith("--output="):
            output = word.removeprefix("--output=")
        elif word.startswith("-o") and word != "-o":
            output = word.removeprefix("-o")
    return output


def read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def write(path: str, contents: bytes) -> None:
    with open(path, "wb") as file:
        file.write(contents)


def stamp(path: str) -> tuple[int, int] | None:
    if not os.path.isfile(path):
        return None
    status = os.stat(path)
    return status.st_ino, status.st_ctime_ns


def link(command: list[str], folder: str, redirections: list[tuple[int, int, int]]) -> int:
    """Runs one linker, and leaves its messages and its status in the folder."""
    os.mkdir(folder)
    with open(f"{folder}/messages", "wb") as messages:
        actions = [(os.POSIX_SPAWN_DUP2, messages.fileno(), 2), *redirections]
        child = os.posix_spawn(command[0], command, os.environ, file_actions=actions)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    write(f"{folder}/status", b"%d" % status)
    return status


def main(arguments: list[str]) -> int:
    record = f"{WORK}/links/{time.time_ns()}-{os.getpid()}"
    words = expand_response_files(arguments)
    output = find_output(words)
    os.mkdir(record)
    write(f"{record}/command", os.fsencode("\0".join([os.getcwd(), output, *words])))

    # GNU ld goes first, as the output may replace an input. The last -o wins. Its file keeps the output's
    # name, after which a library without a soname calls its base version.
    gnu_output = f"{record}/scratch/{os.path.basename(output)}"
    os.mkdir(os.path.dirname(gnu_output))
    nothing = os.open(os.devnull, os.O_RDWR)
    silence = [(os.POSIX_SPAWN_DUP2, nothing, descriptor) for descriptor in (0, 1)]
    link([GNU_LD, *arguments, "-o", gnu_output], f"{record}/gnu-ld", silence)
    is_device = os.path.exists(output) and not os.path.isfile(output)
    if os.path.isfile(gnu_output) and not is_device:
        os.rename(gnu_output, f"{record}/gnu-ld/output")

    before = stamp(output)
    status = link([f"{WORK}/linker/ld", *arguments], f"{record}/gild", [])
    if stamp(output) not in (before, None):
        write(f"{record}/gild/output", read(output))
    sys.stderr.buffer.write(read(f"{record}/gild/messages"))
    write(f"{record}/finished", b"")
    return status if status >= 0 else 128 - status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
