"""What the loader sees of a linked file: the libraries that it needs, and its dynamic symbols."""

import re

from toolchain import execute
from units import IFUNC

SYMBOL = re.compile(
    r"^ *\d+: (?P<value>\w+) +(?P<size>\w+) (?P<type>\w+) +(?P<binding>\w+) +(?P<visibility>\w+)"
    r" +(?P<section>\w+) (?P<name>[^@\s]+)(?P<version>\S*)",
    re.MULTILINE,
)

# Whether these are exported is a deliberate difference; see docs/coming-from-gold.md.
BOUNDARIES = {"_end", "_edata", "__bss_start", "__end__", "__bss_start__", "__bss_end__", "_bss_end__"}

# The generator assigns these with --defsym. GNU ld leaves them the size of a definition that they replace.
ASSIGNED = {"f1", "d1"}


def describe_export(toolchain, symbol):
    name = symbol["name"]
    # readelf omits the version of a version's own symbol only if the two share their bytes in .dynstr.
    version = "" if symbol["version"] == f"@@{name}" else symbol["version"]
    # A program may export an IFUNC's PLT entry, as a plain function. The linkers differ in when they do.
    if name[0] == IFUNC:
        return " ".join([name + version, *symbol.group("binding", "visibility")])
    # On RISC-V a function's size depends on which of its calls the layout lets a linker shorten.
    may_shrink = toolchain.target == "riscv64" and symbol["type"] == "FUNC"
    size = "" if name in ASSIGNED or may_shrink else symbol["size"]
    return " ".join([name + version, *symbol.group("type", "binding", "visibility"), size])


class Interface:
    def __init__(self, toolchain, path, is_from_gnu_ld=False):
        command = [toolchain.tool("readelf"), "--wide", "--dynamic", "--dyn-syms", "--relocs", path.name]
        listing = execute(command, path.parent, check=True).stdout
        # GNU ld may forget the OS ABI in the header, without which readelf knows neither of these.
        listing = re.sub(r"(OBJECT|TLS) +<OS specific>: 10", r"\1 UNIQUE", listing)
        listing = listing.replace("<OS specific>: 10", "IFUNC")
        self.needed = re.findall(r"\(NEEDED\).*\[(.*)\]", listing)
        self.complaints = re.findall(r"readelf: .*", listing)
        self.exports = set()
        # GNU ld for RISC-V also has a program export whatever has a slot in its GOT.
        is_padded = toolchain.target == "riscv64" and path.name == "program"
        self.has_spare_exports = is_padded and is_from_gnu_ld
        self.imports = {}
        copies = re.findall(r"^(\w+) .*_COPY ", listing, re.MULTILINE)
        for symbol in SYMBOL.finditer(listing):
            if symbol["binding"] == "LOCAL" or symbol["type"] == "REGISTER" or symbol["name"] in BOUNDARIES:
                continue
            # GNU ld lets a program export the symbol of a library's version.
            if path.name == "program" and re.fullmatch(r"V\d", symbol["name"]):
                continue
            # A linker is free to avoid a copy relocation, so a copy counts as an import.
            if symbol["section"] == "UND" or (symbol["value"] in copies and symbol["type"] == "OBJECT"):
                self.imports.setdefault(symbol["name"], set()).add(symbol["version"])
            else:
                self.exports.add(describe_export(toolchain, symbol))

    def lines(self, other):
        """Imports that nothing uses may be dropped or kept, so only those in both files are compared."""
        shared = sorted(self.imports.keys() & other.imports.keys())
        exports = self.exports & other.exports if self.has_spare_exports else self.exports
        return [
            f"needs {' '.join(self.needed)}",
            *(f"exports {export}" for export in sorted(exports)),
            *(f"imports {name} {sorted(self.imports[name])}" for name in shared),
        ]
