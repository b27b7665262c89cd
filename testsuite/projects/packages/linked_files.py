"""What the loader, or a later link, sees of a linker's output."""

import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

ELF_MAGIC = b"\x7fELF"
ET_EXEC = 2
ET_DYN = 3

SYMBOL = re.compile(
    r"^ *\d+: (?P<value>\w+) +(?P<size>\w+) (?P<type>\w+) +(?P<binding>\w+) +(?P<visibility>\w+)"
    r" +(?P<section>\w+) (?P<name>[^@\s]+)(?P<version>\S*)",
    re.MULTILINE,
)
RELOCATION = re.compile(r"^(?P<place>\w+) +\w+ (?P<type>R_\w+) +\w+ +(?P<name>[^@\s]+)", re.MULTILINE)

# Each pattern's group is a fact, which is listed under the heading beside it.
FACTS = {
    "file type": r"^Elf file type is (\w+)",
    "interpreter": r"Requesting program interpreter: (.*)\]",
    "stack flags": r"^ +GNU_STACK(?: +0x\w+){5} ([RWE ]{3})",
    "segment": r"^ +(GNU_RELRO|TLS|DYNAMIC) ",
    "soname": r"\(SONAME\).*\[(.*)\]",
    "DT_RPATH": r"\(RPATH\).*\[(.*)\]",
    "DT_RUNPATH": r"\(RUNPATH\).*\[(.*)\]",
    "dynamic flags": r"\(FLAGS(?:_1)?\) +(.*)",
    "dynamic tag": r"\((INIT|FINI|PREINIT_ARRAY|INIT_ARRAY|FINI_ARRAY|TEXTREL|SYMBOLIC|HASH|GNU_HASH)\) ",
    "defines version": r"Rev: 1 .* Name: (\S+)",
    "needs version": r"Name: (\S+) +Flags: ",
    "readelf complains": r"^readelf: \w+: (.*)",
}


@dataclass
class Description:
    """Facts that do not depend on the layout, such as "soname: libz.so.1", and two subsets of them."""

    facts: set[str] = field(default_factory=set)
    unused_imports: set[str] = field(default_factory=set)
    aliases_of_copies: set[str] = field(default_factory=set)


def readelf(path: Path, *options: str) -> str:
    return subprocess.run(
        ["/usr/bin/readelf", "--wide", *options, path],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env={"LC_ALL": "C"},
        errors="backslashreplace",
    ).stdout


def is_program_or_library(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        header = file.read(18)
    return header.startswith(ELF_MAGIC) and int.from_bytes(header[16:], "little") in (ET_EXEC, ET_DYN)


def programs_and_libraries(tree: Path) -> set[Path]:
    return {path for path in tree.rglob("*") if is_program_or_library(path)}


def is_made_by_gild(path: Path) -> bool:
    return re.search(r"\]  .*\bgild\b", readelf(path, "--string-dump=.comment")) is not None


def describe_symbols(listing: str) -> Description:
    # GNU ld may forget the OS ABI in the header, without which readelf knows neither of these.
    listing = re.sub(r"(OBJECT|TLS) +<OS specific>: 10", r"\1 UNIQUE", listing)
    listing = listing.replace("<OS specific>: 10", "IFUNC")
    relocations = list(RELOCATION.finditer(listing))
    relocated_names = {relocation["name"] for relocation in relocations}
    copy_addresses = {
        relocation["place"] for relocation in relocations if relocation["type"].endswith("_COPY")
    }
    description = Description()
    for symbol in SYMBOL.finditer(listing):
        if symbol["binding"] == "LOCAL":
            continue
        name = symbol["name"]
        is_unused_variable = symbol["type"] == "OBJECT" and name not in relocated_names
        # readelf omits the version of a version's own symbol only if the two share their bytes in .dynstr.
        if symbol["version"] != f"@@{name}":
            name += symbol["version"]
        if symbol["section"] == "UND":
            fact = f"imports: {name} {symbol['binding']}"
            if is_unused_variable:
                description.unused_imports.add(fact)
        else:
            fact = f"exports: {name} " + " ".join(symbol.group("type", "binding", "visibility", "size"))
            if is_unused_variable and symbol["value"] in copy_addresses:
                description.aliases_of_copies.add(fact)
        description.facts.add(fact)
    return description


def describe(path: Path) -> Description:
    if not is_program_or_library(path):
        return describe_symbols(readelf(path, "--syms"))
    listing = readelf(path, "--segments", "--dynamic", "--dyn-syms", "--relocs", "--version-info")
    description = describe_symbols(listing)
    for heading, pattern in FACTS.items():
        for value in re.findall(pattern, listing, re.MULTILINE):
            description.facts.add(f"{heading}: {value.strip()}")
    # The order of the libraries decides which definition the loader finds.
    description.facts.add("needed libraries: " + " ".join(re.findall(r"\(NEEDED\).*\[(.*)\]", listing)))
    return description
