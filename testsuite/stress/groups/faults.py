"""Whatever befalls a link, its output is the old file, the new file or nothing."""

import os
import re
import shutil
import signal
import stat
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from cases import CannotArrangeError, case, expect, last_case_passed
from inputs import EXIT, SAMPLES, assemble, write_chain_of_objects
from linking import (
    LOADER,
    OUTPUT,
    build,
    expect_orderly_end,
    expect_working,
    is_sanitized,
    link,
    thread_options,
)
from processes import run, shell

SMALL_LINK = "../main.o ../42.o --build-id=sha1"
BIG_LINK = f"{SMALL_LINK} ../big42.o"
RIVAL_LINK = f"{SMALL_LINK} ../big7.o"
SEARCHING_LINK = f"../main.o -L.. {'-lget ' * 8} {LOADER}"
WAITING_PROGRAM = f"""
    .globl _start
    _start: mov $1,%eax; mov %eax,%edi; mov %eax,%edx; mov %rsp,%rsi; syscall  # Write a byte.
    xor %eax,%eax; xor %edi,%edi; syscall  # Wait for the end of input.
    call get@PLT
    {EXIT}"""
# The mount is private to the command, and goes with it.
ON_FULL_DISK = """unshare -rm sh -c '
    home=$PWD
    mount -t tmpfs -o size=4m full ../disk && mv out ../disk && cd ../disk && "$@"
    status=$?
    cp -a . "$home"
    exit $status' sh"""
IN_READ_ONLY_DIRECTORY = """sh -c 'chmod a-w . out; "$@"; status=$?; chmod u+w .; exit $status' sh"""
WITHOUT_ROOT_POWERS = "setpriv --bounding-set=-dac_override --inh-caps=-dac_override"


@dataclass
class Undisturbed:
    """What the three links yield when nothing goes wrong."""

    small: bytes
    rival: bytes
    big: bytes


def write_inputs():
    assemble("main.o", f".globl _start; _start: call get@PLT; {EXIT}")
    assemble("waits.o", WAITING_PROGRAM)
    for value in (7, 42):
        assemble(f"{value}.o", f".globl get; .type get,@function; get: mov ${value},%edi; ret")
        assemble(f"big{value}.o", f".data; .rept 100000; .quad get; .endr; .fill 4000000,8,{value}")
    shell("gcc -xc - -o without-threads", (SAMPLES / "without_threads.c").read_text())
    os.mkdir("disk")


def link_undisturbed():
    return Undisturbed(build(SMALL_LINK), build(RIVAL_LINK), build(BIG_LINK))


def expect_whole_or_nothing(*whole_outputs):
    if OUTPUT.exists():
        executable = OUTPUT.stat().st_mode & stat.S_IXUSR
        expect(executable and OUTPUT.read_bytes() in whole_outputs, "a partial output")
    strays = set(os.listdir()) - {OUTPUT.name}
    expect(not strays, f"stray files {sorted(strays)}")


def list_file_system_calls():
    """The kinds of call with which a relink touches files, and how many of each its main thread makes."""
    build(SMALL_LINK)
    result = link(BIG_LINK, "strace -qq -e trace=%file,%desc,exit_group")
    if result.status:
        raise CannotArrangeError(result)
    return Counter(re.findall(r"^(?!execve)(\w+)\(", result.stderr, re.MULTILINE))


def interrupt_links(undisturbed, number, relink):
    """Signal links at the first, a middle and the last call of each kind. Count the hits."""
    hits = 0
    for call, count in list_file_system_calls().items():
        for occurrence in {1, (count + 1) // 2, count}:
            if relink:
                build(SMALL_LINK)
            else:
                OUTPUT.unlink(missing_ok=True)
            injection = f"inject={call}:signal={number.name}:when={occurrence}"
            result = link(BIG_LINK, f"strace -qq -o /dev/null -e trace={call} -e {injection}")
            expect(not result.hung, result)
            expect(result.status or OUTPUT.read_bytes() == undisturbed.big, "exit 0 without the new output")
            expect_whole_or_nothing(undisturbed.small, undisturbed.big)
            hits += result.status != 0
    return hits


def check_signals(undisturbed):
    for number in (signal.SIGKILL, signal.SIGINT, signal.SIGTERM):
        for relink in (False, True):
            with case(f"{number.name} in a {'relink' if relink else 'first link'}"):
                expect(interrupt_links(undisturbed, number, relink), "no signal stopped the link")


def check_refused_writes(undisturbed):
    as_user = "" if os.geteuid() else WITHOUT_ROOT_POWERS
    obstacles = {"full disk": ON_FULL_DISK, "read-only directory": f"{as_user} {IN_READ_ONLY_DIRECTORY}"}
    for size in (1 << 16, len(undisturbed.big) - 1):
        obstacles[f"file size limit of {size}"] = f"--fsize={size}"
        obstacles[f"file size limit of {size}, SIGXFSZ ignored"] = f"--fsize={size} env --ignore-signal=XFSZ"
    for name, under in obstacles.items():
        with case(name):
            build(SMALL_LINK)
            trial = run(f"{under} true")
            if trial.status:
                raise CannotArrangeError(trial)
            result = link(BIG_LINK, under)
            expect_whole_or_nothing(undisturbed.small)
            if result.status != -signal.SIGXFSZ:
                expect_orderly_end(result, 1)


def relink_while_running(arguments, program):
    with subprocess.Popen(["timeout", "120", program], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as user:
        expect(user.stdout.read(1), "the output does not start")
        build(f"{arguments} ../7.o")
    expect(user.returncode == 42, f"the running process ended with {user.returncode}, not 42")
    expect_working(program, 7)


def check_outputs_in_use(undisturbed):
    with case("relinking a running executable"):
        build("../waits.o ../42.o")
        relink_while_running("../waits.o", "./out")
    with case("relinking a loaded library"):
        build("-shared ../42.o")
        build(f"-o user {LOADER} ../waits.o ./out")
        relink_while_running("-shared", "./user")
    with case("hard link to the old output"):
        build(SMALL_LINK)
        os.link(OUTPUT, "twin")
        expect(build(BIG_LINK) == undisturbed.big, "wrong output")
        expect(Path("twin").read_bytes() == undisturbed.small, "its contents changed")
    with case("output is also an input"):
        shutil.copy("../42.o", OUTPUT)
        result = link("../main.o ./out")
        expect_orderly_end(result, 0, 1)
        if result.status == 0:
            expect_working()
        else:
            expect(OUTPUT.read_bytes() == Path("../42.o").read_bytes(), "refused, but the input is lost")


def check_special_file(name, kind, delivered):
    with case(f"output to a {name}"):
        try:
            # A null device of our own: a linker that replaces its output must never meet the real one.
            os.mknod(OUTPUT, kind | 0o666, os.makedev(1, 3))
            descriptor = os.open(OUTPUT, os.O_RDWR | os.O_NONBLOCK)
        except PermissionError as error:
            raise CannotArrangeError(error) from error
        with open(descriptor, "rb", buffering=0) as reader:
            expect_orderly_end(link(SMALL_LINK, cpu_limit=1), 0)
            intact = os.listdir() == [OUTPUT.name] and stat.S_IFMT(OUTPUT.stat().st_mode) == kind
            expect(intact, "the node was replaced")
            expect(reader.read(1 << 16) == delivered, "the reader did not get the output")


def check_scarce_resources(undisturbed):
    with case("3000 inputs, 32 descriptors"):
        write_chain_of_objects(3000)
        build("ends.o @list", "--nofile=32")
        expect_working()
    for options in ["", *thread_options(4)]:
        with case(f"thread creation fails [{options}]"):
            expect(build(f"{BIG_LINK} {options}", "../without-threads") == undisturbed.big, "wrong output")


def link_under_limits(name, limits, expected):
    """Under each limit the link gives the right bytes or a message. The last limit is enough."""
    for options in ["", *thread_options(8)]:
        with case(f"{name} [{options}]"):
            for limit in limits:
                OUTPUT.unlink(missing_ok=True)
                result = link(f"{SEARCHING_LINK} {options}", limit)
                is_orderly = OUTPUT.exists() if result.status == 0 else result.status == 1 and result.stderr
                expect(is_orderly or link("-v", limit).status, f"{limit}: {result}")
                expect_whole_or_nothing(expected)
            expect(result.status == 0, f"{limit} is not enough: {result}")


def check_limits():
    """A library that cannot be opened for want of memory or descriptors must not be taken for absent."""
    with case("a search, undisturbed"):
        Path("../libget.so").write_bytes(build("-shared ../42.o ../big42.o"))
        shell("ar rcs ../libget.a ../7.o")
        expected = build(SEARCHING_LINK)
    if not last_case_passed():
        return
    link_under_limits("few descriptors", [f"--nofile={count}" for count in range(4, 9)], expected)
    if not is_sanitized():
        sizes = [*range(16, 400, 12), 2000]
        link_under_limits("little memory", [f"--as={size << 20}" for size in sizes], expected)


def change_input_midway(change, _group):
    """The linker opens the pipe after its objects, and waits there until the change is made."""
    with open("pipe", "w") as pipe:
        change()
        pipe.write("get\n")


def rewrite(path):
    Path(path).write_bytes(Path("../big7.o").read_bytes())


def check_changing_input(undisturbed):
    changes = {
        "emptied": partial(os.truncate, "in.o", 0),
        "cut by one byte": partial(os.truncate, "in.o", os.path.getsize("big42.o") - 1),
        "rewritten": partial(rewrite, "in.o"),
    }
    for name, change in changes.items():
        with case(f"an input is {name} during the link"):
            build(SMALL_LINK)
            shutil.copy2("../big42.o", "in.o")
            os.mkfifo("pipe")
            arguments = f"{SMALL_LINK} in.o --retain-symbols-file=pipe"
            result = link(arguments, meanwhile=partial(change_input_midway, change))
            expect_orderly_end(result, 1)
            expect("in.o" in result.stderr, result)
            expect(OUTPUT.read_bytes() == undisturbed.small, "the old output is lost")


def check_racing_links(undisturbed):
    with case("two links at once"), ThreadPoolExecutor() as pool:
        for _ in range(8):
            for result in list(pool.map(link, [BIG_LINK, RIVAL_LINK])):
                expect_orderly_end(result, 0)
            expect_whole_or_nothing(undisturbed.big, undisturbed.rival)
            expect_working()


def run_group():
    write_inputs()
    with case("undisturbed"):
        undisturbed = link_undisturbed()
        expect_working()
    if not last_case_passed():
        return
    check_signals(undisturbed)
    check_refused_writes(undisturbed)
    check_outputs_in_use(undisturbed)
    check_special_file("null device", stat.S_IFCHR, b"")
    check_special_file("pipe", stat.S_IFIFO, undisturbed.small)
    check_scarce_resources(undisturbed)
    check_limits()
    check_changing_input(undisturbed)
    check_racing_links(undisturbed)
