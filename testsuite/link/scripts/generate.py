"""Links seeded, random scripts with two linkers, and compares symbol addresses and raw images.

generate.py FIRST_SEED COUNT, with CC, AR, NM, OBJCOPY, LD and GNU_LD in the environment. It works in the
current directory, and leaves the script of each seed that differs.
"""

import os
import shlex
import subprocess
import sys
from pathlib import Path
from random import Random

SEEDS_PER_INPUT_SET = 10
FILES = ["one.o", "two.o", "three.o"]
INPUTS = ["one.o", "two.o", "--whole-archive", "lib.a", "--no-whole-archive"]
KINDS = {
    ".text": '"ax",%progbits',
    ".rodata": '"a",%progbits',
    ".data": '"aw",%progbits',
    ".bss": '"aw",%nobits',
}
SUFFIXES = ["", ".a", ".b", ".10", ".9", "_more"]
SORTS = [
    "SORT({})",
    "SORT_BY_ALIGNMENT({})",
    "SORT_BY_NAME(SORT_BY_ALIGNMENT({}))",
    "SORT_BY_ALIGNMENT(SORT_BY_NAME({}))",
    "SORT_NONE({})",
]
OPTIONS = ["--gc-sections", "--sort-section=name", "--sort-section=alignment", "--unique", "-N", "-n"]


def tool(name: str, *arguments: str) -> str:
    command = [*shlex.split(os.environ[name]), *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def make_inputs(random: Random) -> None:
    """Code needs no padding, which GNU ld would fill with instructions of its own choice."""
    for file in FILES:
        stem = Path(file).stem
        lines = ['.section .note.GNU-stack,"",%progbits']
        if os.environ["GNU_LD"].startswith("riscv"):
            lines.append(".option norelax")
        names = [(kind, kind + suffix) for kind in KINDS for suffix in SUFFIXES]
        firsts = [(kind, f"{kind}.first") for kind in KINDS if file == FILES[0]]
        for number, (kind, name) in enumerate(firsts + random.sample(names, 9)):
            size = 16 * random.randint(1, 3) if kind == ".text" else random.randint(1, 40)
            lines += [
                f".section {name},{KINDS[kind]}",
                f".balign {1 << random.randint(0, 4)}",
                f".globl {stem}_{number}",
                f"{stem}_{number}:",
                f".fill {size},1,{0 if kind == '.bss' else random.randint(1, 255)}",
            ]
        Path(f"{stem}.s").write_text("\n".join(lines) + "\n")
        tool("CC", "-c", f"{stem}.s")
    Path("lib.a").unlink(missing_ok=True)
    tool("AR", "rcs", "lib.a", FILES[-1])


class Script:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.symbols = ["one_0"]
        self.sections: list[str] = []
        self.has_regions = self.chance(0.4)
        self.next_address = 0x20000

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def maybe(self, probability: float, text: str) -> str:
        return text if self.chance(probability) else ""

    def alignment(self) -> int:
        return 1 << self.random.randint(0, 7)

    def fresh_address(self) -> str:
        self.next_address += 0x4000
        return hex(self.next_address + self.random.choice([0, 0, 0x40, 0x101]))

    def value(self, depth: int = 2) -> str:
        pick = self.random.choice
        if depth and self.chance(0.5):
            left, right = self.value(depth - 1), self.value(depth - 1)
            return pick(
                [
                    f"({left} {pick(['+', '+', '|', '&', '<', '==', '&&'])} {right})",
                    f"MAX({left}, {right})",
                    f"MIN({left}, {right})",
                    f"ABSOLUTE({left})",
                    f"ALIGN({left}, {self.alignment()})",
                    f"(DEFINED({pick(self.symbols + ['absent'])}) ? {left} : {right})",
                    f"({left} >> 2)",
                ]
            )
        leaves = [".", ".", str(self.random.randint(0, 99)), pick(self.symbols), f"ALIGN({self.alignment()})"]
        if self.sections:
            leaves += [
                f"{function}({pick(self.sections)})" for function in ("ADDR", "LOADADDR", "SIZEOF", "ALIGNOF")
            ]
        if self.has_regions:
            leaves += ["ORIGIN(ram)", "LENGTH(rom)"]
        return pick(leaves)

    def assignment(self) -> str:
        name = f"s{len(self.symbols)}"
        text = f"{name} = {'.' if self.chance(0.5) else self.value()}"
        if self.chance(0.1):
            return f"PROVIDE(unused_{text});"
        self.symbols.append(name)
        return f"HIDDEN({text});" if self.chance(0.1) else f"{text};"

    def move(self) -> str:
        return (
            f". = ALIGN({self.alignment()});" if self.chance(0.6) else f". += {self.random.randint(1, 50)};"
        )

    def fill(self) -> str:
        return self.random.choice(["0xcc", "0x1234", "0xa1b2c3d4e5", "7 + 2"])

    def inputs(self, kind: str) -> str:
        pick = self.random.choice
        names = [
            kind + suffix for suffix in self.random.sample([*SUFFIXES, ".*", ".*", "*", ".[ab]", ".?"], 2)
        ]
        patterns = pick(
            [
                names[0],
                " ".join(names),
                pick(SORTS).format(names[0]),
                f"EXCLUDE_FILE(*{pick(FILES)}) {names[0]} {names[1]}",
            ]
        )
        files = pick(
            [
                "*",
                "*",
                "*",
                "*",
                "*o.o",
                "one.o",
                "lib.a:",
                "*.a:three.o",
                ":*",
                "EXCLUDE_FILE(*one.o) *",
                "INPUT_SECTION_FLAGS(SHF_ALLOC & !SHF_WRITE) *",
            ]
        )
        return (
            f"KEEP({files}({patterns}))"
            if self.chance(0.4) and "FLAGS" not in files
            else f"{files}({patterns})"
        )

    def statement(self, kind: str) -> str:
        choice = self.random.random()
        if choice < 0.5:
            return self.inputs(kind)
        if choice < 0.75:
            return self.assignment()
        if choice < 0.87:
            return self.move()
        if choice < 0.9:
            return f"FILL({self.fill()});"
        value = self.value() if self.chance(0.7) else "last"
        return f"{self.random.choice(['BYTE', 'SHORT', 'LONG', 'QUAD'])}({value})"

    def placement(self, kind: str) -> tuple[str, str, str]:
        """What goes before the colon, after it, and after the braces."""
        if not self.has_regions:
            address = self.maybe(
                0.2, self.random.choice([self.fresh_address(), f"ALIGN({self.alignment()})"])
            )
            return address, self.maybe(0.2, f"AT({self.fresh_address()})"), ""
        if kind in (".text", ".rodata"):
            return "", "", self.maybe(0.8, ">rom")
        return (
            "",
            self.maybe(0.1, "ALIGN_WITH_INPUT"),
            self.random.choice([">ram", ">ram AT>rom", ">data AT>rom", ""]),
        )

    def section(self, kind: str, name: str) -> str:
        address, load, regions = self.placement(kind)
        alignment = "" if "WITH" in load else self.maybe(0.2, f"ALIGN({self.alignment()})")
        before = [
            name,
            address,
            self.maybe(0.3 if kind == ".bss" else 0.03, "(NOLOAD)"),
            ":",
            load,
            alignment,
            self.maybe(0.1, f"SUBALIGN({self.alignment()})"),
        ]
        if self.chance(0.08):
            constraint = self.random.choice(["ONLY_IF_RO", "ONLY_IF_RW"])
            return f"{name}.only : {constraint} {{ *({kind}.a) *(.data.b) }} {regions} =0x11"
        body = [self.statement(kind) for _ in range(self.random.randint(1, 5))]
        # Steer clear of three accidents in GNU ld. Orphans see a section as empty until its namesake has
        # come. SUBALIGN can keep an empty section. Its passes disagree on an empty one's address and region.
        body += [f"KEEP(*({kind}.first))"] if name == kind else []
        body += ["BYTE(1)"] if before[-1] or (self.has_regions and not regions) else []
        body += [f"start{len(self.symbols)}{name.replace('.', '_')} = .;"] if address else []
        if any(statement.startswith(("BYTE", "SHORT", "LONG", "QUAD")) for statement in body):
            self.sections.append(name)
        fill = self.maybe(1 if kind == ".text" else 0.3, f"={self.fill()}")
        return f"{' '.join(before)} {{ {' '.join(body)} }} {regions} {fill}"

    def overlay(self) -> str:
        members = " ".join(
            f".overlay{n} {{ *(.data{suffix}) BYTE({n}) }}" for n, suffix in enumerate([".9", ".10"])
        )
        symbols = "overlay_size = __load_stop_overlay1 - __load_start_overlay0;"
        if self.has_regions:
            return f"OVERLAY : {{ {members} }} >ram AT>rom {symbols}"
        return f"OVERLAY {self.fresh_address()} : AT({self.fresh_address()}) {{ {members} }} {symbols}"

    def text(self) -> str:
        lines = ["ENTRY(one_0)"]
        if self.has_regions:
            lines += [
                "MEMORY { rom (rx) : ORIGIN = 0x8000, LENGTH = 32K",
                "ram (w!x) : ORIGIN = ORIGIN(rom) + LENGTH(rom), LENGTH = 64K }",
                'REGION_ALIAS("data", ram)',
            ]
        lines += ["SECTIONS {", ". = 0x10000;"]
        kinds = sorted(self.random.choices(list(KINDS), k=self.random.randint(2, 7)), key=list(KINDS).index)
        overlay_at = self.random.randint(1, 20)
        for number, kind in enumerate(kinds):
            is_usual = kind not in kinds[:number] and self.chance(0.6)
            lines += [self.section(kind, kind if is_usual else f".out{number}")]
            lines += [
                self.assignment() if self.chance(0.6) else self.move()
                for _ in range(self.random.randint(0, 2))
            ]
            lines += [self.overlay()] if number == overlay_at else []
        # GNU ld would put orphans between the sections of an overlay.
        if overlay_at < len(kinds) or self.chance(0.4):
            lines += [
                f".rest : {{ *(.text* .rodata* .data* .bss*) }} {'>ram' if self.has_regions else ''} =0x22"
            ]
        lines += ["last = .;", self.maybe(0.3, "/DISCARD/ : { *(.rodata_more .data.9) }")]
        # As orphans, GNU ld's own empty sections would round up the load addresses that follow them.
        lines += ["/DISCARD/ : { *(.got* .igot* .iplt .plt* .rel* .eh_frame) }", "}"]
        return "\n".join(lines) + "\n"


def link(linker: str, arguments: list[str], output: str) -> None:
    tool(linker, *arguments, *(["--oformat", "binary"] if output.endswith(".bin") else []), "-o", output)


def addresses(path: str) -> dict[str, str]:
    rows = sorted(line.split() for line in tool("NM", path).splitlines())
    return {row[2]: row[0] for row in rows if len(row) == 3}


def image_of(path: str) -> bytes:
    tool("OBJCOPY", "-O", "binary", path, "image")
    return Path("image").read_bytes()


def difference(arguments: list[str], script: str) -> str | None:
    """Empty if the linkers agree, and None if GNU ld refuses the script."""
    try:
        link("GNU_LD", arguments, "GNU_LD.elf")
    except subprocess.CalledProcessError:
        return None
    try:
        link("LD", arguments, "LD.elf")
        link("LD", arguments, "LD.bin")
    except subprocess.CalledProcessError as error:
        return str(error.stderr)
    actual = addresses("LD.elf")
    for name, address in addresses("GNU_LD.elf").items():
        if actual.get(name) != address:
            return f"{name} is at {actual.get(name)}, not {address}"
    images = {"GNU ld's ELF file": image_of("GNU_LD.elf"), "the ELF file": image_of("LD.elf")}
    # When it writes a raw image itself, GNU ld collects nothing, and treats orphans, NOLOAD and
    # INPUT_SECTION_FLAGS otherwise. For AArch64, ARM and RISC-V it writes none.
    if (
        not os.environ["GNU_LD"].startswith(("aarch64", "arm", "riscv"))
        and ".rest" in script
        and "NOLOAD" not in script
        and "FLAGS" not in script
        and "--gc-sections" not in arguments
    ):
        link("GNU_LD", arguments, "GNU_LD.bin")
        images["GNU ld's"] = Path("GNU_LD.bin").read_bytes()
    image = Path("LD.bin").read_bytes()
    return "".join(f"the image is unlike {name}. " for name, other in images.items() if other != image)


def main() -> int:
    first, count = int(sys.argv[1]), int(sys.argv[2])
    compared = failed = 0
    for seed in range(first, first + count):
        if seed == first or seed % SEEDS_PER_INPUT_SET == 0:
            make_inputs(Random(f"inputs {seed // SEEDS_PER_INPUT_SET}"))
        random = Random(seed)
        script = Path(f"{seed}.ld")
        script.write_text(Script(random).text())
        options = [option for option in OPTIONS if random.random() < 0.1]
        problem = difference(["-T", str(script), *options, *INPUTS], script.read_text())
        compared += problem is not None
        if problem:
            failed += 1
            print(f"seed {seed} {' '.join(options)}: {problem}")
        else:
            script.unlink()
    print(f"{compared} of {count} scripts compared, {failed} differ")
    return 1 if failed or compared < count / 2 else 0


if __name__ == "__main__":
    sys.exit(main())
