"""Generated inputs. Most are chains of functions, each of which counts itself and jumps to the next."""

from pathlib import Path

from linking import HEALTHY_STATUS
from processes import shell

SAMPLES = Path(__file__).resolve().parent / "samples"
EXIT = "mov $60,%eax; syscall\n"
STEP = ".globl {name}; {name}: inc %edi; jmp {next}\n"
STEP_IN_OWN_SECTION = '.section .text.{name},"ax"; ' + STEP


def step_name(index):
    return f"f{index:07}"


def repeat(template, count):
    return "".join(template.format(name=step_name(i), next=step_name(i + 1)) for i in range(count))


def assemble(path, text, flags=""):
    shell(f"as --noexecstack {flags} -o {path}", text + "\n")


def chain_ends(length):
    """The code that enters a chain, and that exits as healthy only if every step was taken."""
    last = step_name(length)
    return f"""
        .text
        .weak _start, {last}
        _start: mov ${HEALTHY_STATUS - length},%edi; jmp {step_name(0)}
        {last}: {EXIT}"""


def assemble_chain(path, step, length):
    assemble(path, repeat(step, length) + chain_ends(length))


def write_chain_of_objects(length):
    """Write ends.o, an object per step, and a response file `list` that names those last to first."""
    assemble("ends.o", chain_ends(length))
    # Patching one object is much faster than assembling thousands.
    assemble("model.o", STEP.format(name="THIS_ONE", next="NEXT_ONE"))
    model = Path("model.o").read_bytes()
    for i in range(length):
        named = model.replace(b"THIS_ONE", step_name(i).encode())
        Path(f"{i}.o").write_bytes(named.replace(b"NEXT_ONE", step_name(i + 1).encode()))
    Path("list").write_text("".join(f"{i}.o\n" for i in reversed(range(length))))
