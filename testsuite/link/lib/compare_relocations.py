"""Give gild and GNU ld the same relocations, with values on both sides of every power of two.

They must refuse the same ones, and write the same bytes for the rest.
Usage: compare_relocations.py TARGET CC LD GNU_LD READELF OBJCOPY
"""

import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

sys.dont_write_bytecode = True
import relocation_types as known  # noqa: E402

TARGET, CC, GILD, GNU_LD, READELF, OBJCOPY = sys.argv[1:]
BITS = 64 if TARGET.endswith("64") else 32
PROBES_ADDRESS = 0x2000000
CELL_SIZE = 16  # Each case has a cell, with its field in the second half.
DATA_SIZE = 24
TLS_SIZE = 64
TLS_OFFSET = {"aarch64": 16, "armhf": 8}.get(TARGET, -TLS_SIZE)
# Where no addend can make up for a slot's address, both linkers must give it the same one.
LAYOUT = "--section-start=.got=0x2012340 -z norelro" if TARGET == "aarch64" else ""
MODULE_OFFSET = 0
if TARGET.startswith("riscv"):
    TLS_OFFSET, MODULE_OFFSET = 0, -0x800
    LAYOUT = "--section-start=.got=0x2012340 -z norelro"

# Newer versions of GNU ld make no GOT on x86 for a mere mention of its symbol.
GOT_USE = {"x86_64": "R_X86_64_GOTPC32", "i386": "R_386_GOTPC"}.get(TARGET, "BFD_RELOC_NONE")

DEFINITIONS = f"""
.globl _start, data, own_tls
.hidden data, own_tls
.text; _start: .long 0
.data; .type data, %object; .size data, {DATA_SIZE}; data: .skip {DATA_SIZE}
.weak _GLOBAL_OFFSET_TABLE_; .reloc ., {GOT_USE}, _GLOBAL_OFFSET_TABLE_; .long 0
.section .tbss,"awT",%nobits; .balign 8; .type own_tls, %tls_object; own_tls: .skip {TLS_SIZE}
"""
SYMBOLS = {
    "data": "data",
    "size": "data",
    "got": "_GLOBAL_OFFSET_TABLE_",
    "slot": "imported",
    "tls_slot": "imported_tls",
    "resolver": "own_tls",
    "module_offset": "own_tls",
    "thread_offset": "own_tls",
}
# Slots, and SPARC's PLT entry for __tls_get_addr, are where these dynamic relocations point.
DYNAMIC_TYPES = {"slot": "GLOB_DAT", "tls_slot": "DTPMOD|TPOFF|DESC", "resolver": "JMP_SLOT"}


class Case(NamedTuple):
    type: str
    value: int


def run(command, check=True):
    done = subprocess.run(command.split(), capture_output=True, text=True, check=False)
    if check and done.returncode != 0:
        sys.exit(f"{command}\n{done.stderr[:2000]}")
    return done


def signed(value):
    return (value + 2 ** (BITS - 1)) % 2**BITS - 2 ** (BITS - 1)


def values_for(name):
    if name in known.WITHOUT_ADDEND:
        return [None]
    edges = [sign * 2**bit + step for bit in range(BITS) for sign in (1, -1) for step in (-1, 0)]
    values = {signed(value) for value in [*edges, 0x1234, 0x12345678, 0x123456789ABCDEF0]}
    if TARGET == "armhf":
        values = {value for value in values if value % known.ARM_ALIGNMENTS.get(name, 1) == 0}
        values = {value for value in values if (name, value) not in known.ARM_LEFT_OUT}
    if (TARGET, name) == ("riscv32", "RVC_LUI"):
        values = {value for value in values if value >= 0}  # GNU ld takes the others for large numbers.
    if name in known.WITH_SHORT_ADDEND:
        values = {value for value in values if -(2**31) <= value < 2**31}
    return sorted(
        value for value in values if name not in known.SIGNS or (value < 0) == (known.SIGNS[name] < 0)
    )


class Trial:
    """One linker's treatment of some types that share a formula."""

    def __init__(self, linker, formula, types):
        self.term, self.origin = formula.split(" - ")
        kind = "" if self.term in ("absolute", "size", "thread_offset") else "-shared -z notext"
        kind += f" {LAYOUT}" if "slot" in self.term else ""
        self.command = (
            f"{linker} {kind} --section-start=.probes={PROBES_ADDRESS:#x} definitions.o probes.o -o out"
        )
        self.addresses = {
            "zero": 0,
            "size": DATA_SIZE,
            "module_offset": MODULE_OFFSET,
            "thread_offset": TLS_OFFSET,
        }
        self.types = types

    def find_addresses(self, cases):
        """The linkers lay out their tables differently, so each gets the addends that suit its addresses."""
        self.link([case._replace(value=None) for case in cases])
        listing = run(f"{READELF} --relocs --syms out").stdout
        for term, name in (("data", "data"), ("got", "_GLOBAL_OFFSET_TABLE_")):
            self.addresses[term] = int(re.search(rf": (\w+) .* {name}$", listing, re.MULTILINE)[1], 16)
        for term, types in DYNAMIC_TYPES.items():
            places = re.findall(rf"^(\w+) +\w+ R_\w+(?:{types})", listing, re.MULTILINE)
            self.addresses[term] = min((int(place, 16) for place in places), default=0)

    def cell(self, number, case):
        place = PROBES_ADDRESS + number * CELL_SIZE + 8
        origin = place if self.origin == "place" else self.addresses.get(self.origin, 0)
        relocation = f".skip 8; .reloc ., {known.PREFIXES[TARGET]}{case.type}, "
        fill = -1 if TARGET != "i386" and case.type not in known.STARTING_AS_ZERO else 0
        if (TARGET, case.type) == ("x86_64", "TLSDESC_CALL"):
            fill = 0x10FF  # call *(%rax), on which newer versions of GNU ld insist.
        if TARGET == "armhf":
            fill = known.ARM_INSTRUCTIONS.get(case.type, 0)
        if self.term == "absolute":
            definition = f".globl s{number}; s{number} = {signed(case.value + origin)}"
            return f"{relocation}s{number}; .quad {fill}", definition
        addend = 0 if case.value is None else signed(case.value + origin - self.addresses[self.term])
        if TARGET in ("i386", "armhf"):
            return f"{relocation}{SYMBOLS[self.term]}; .long {addend}, 0", ""
        return f"{relocation}{SYMBOLS[self.term]} + {addend}; .quad {fill}", ""

    def link(self, cases, flags=""):
        cells = [
            self.cell(number, case) if case else (f".skip {CELL_SIZE}", "")
            for number, case in enumerate(cases)
        ]
        if flags and TARGET.startswith("riscv"):
            # GNU ld reports only the first overflow in each section.
            cells = [(f'.section .probes.{i},"aw"; {cell}', symbol) for i, (cell, symbol) in enumerate(cells)]
            Path("probes.ld").write_text("SECTIONS { .probes : { *(.probes .probes.*) } } INSERT AFTER .bss;")
            flags += " -T probes.ld"
        probes, definitions = ("\n".join(lines) for lines in zip(*cells, strict=True))
        symbol = SYMBOLS.get(self.term, "")
        imports = f".type {symbol}, %tls_object" if symbol.endswith("tls") else ""
        # Newer versions of GNU ld refuse these outside code.
        flags_of_probes = "awx" if (TARGET, self.term) == ("x86_64", "tls_slot") else "aw"
        section = f'.section .probes,"{flags_of_probes}"'
        Path("probes.s").write_text(f".globl __tls_get_addr; {imports}\n{section}\n{probes}\n")
        Path("definitions.s").write_text(f"{DEFINITIONS}{definitions}\n")
        run(f"{CC} -c -Wa,--noexecstack probes.s definitions.s")
        return run(f"{self.command} {flags}", check=False).stderr

    def refused(self, cases, flags):
        if self.term not in ("absolute", "size", "module_offset", "thread_offset"):
            self.find_addresses(cases)
        messages = self.link(cases, flags)
        places = re.findall(
            r"\.probes\.?(\d*)\+(0x\w+)\).*(?:truncated to fit|out of range|misaligned)", messages
        )
        return {cases[int(number or 0) + int(place, 16) // CELL_SIZE] for number, place in places}

    def fields(self, cases):
        Path("out").unlink(missing_ok=True)
        messages = self.link(cases)
        if not Path("out").exists():
            sys.exit(f"{self.command}, with {self.types}\n{messages[:2000]}")
        run(f"{OBJCOPY} --dump-section .probes=probes.bin out")
        contents = Path("probes.bin").read_bytes()
        return {case: contents[i * CELL_SIZE :][:CELL_SIZE].hex() for i, case in enumerate(cases) if case}


def differences(formula, types):
    cases = [Case(name, value) for name in types for value in values_for(name)]
    ours, theirs = Trial(GILD, formula, types), Trial(GNU_LD, formula, types)
    ranges = known.UNCHECKED_BY_GNU_LD.get(TARGET, {})
    unchecked = {case for case in cases if case.type in ranges and case.value not in ranges[case.type]}
    refused = ours.refused(cases, "--error-limit=0")
    for case in sorted(refused ^ (theirs.refused(cases, "--verbose") | unchecked)):
        yield f"{case.type} of {case.value:#x}: only {'gild' if case in refused else 'GNU ld'} refuses it"
    accepted = [None if case in refused else case for case in cases]
    our_fields, their_fields = ours.fields(accepted), theirs.fields(accepted)
    for case, field in our_fields.items():
        if field != their_fields[case]:
            yield f"{case}: gild writes {field}, and GNU ld {their_fields[case]}"
    print(f"{formula}: {len(our_fields)} fields compared, {len(refused)} refused")


def main():
    found = [
        difference
        for formula, groups in known.TYPES[TARGET].items()
        for group in groups.split("|")
        for difference in differences(formula, group.split())
    ]
    print("\n".join(found))
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
