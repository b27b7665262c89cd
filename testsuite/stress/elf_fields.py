"""Where the fields of an ELF file are."""

import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

# A layout lists name:width, where W is the width of an address.
FILE_HEADER = (
    "magic:4 class:1 data:1 ident:10 type:2 machine:2 version:4 entry:W phoff:W shoff:W flags:4 ehsize:2 "
    "phentsize:2 phnum:2 shentsize:2 shnum:2 shstrndx:2"
)
SECTION_HEADER = "name:4 type:4 flags:W addr:W offset:W size:W link:4 info:4 align:W entsize:W"
COMPRESSION_HEADER = "type:W size:W align:W zlib:2 body:4"
SYMBOL_BY_WORD_SIZE = {
    4: "name:4 value:4 size:4 info:1 other:1 shndx:2",
    8: "name:4 info:1 other:1 shndx:2 value:8 size:8",
}
SHT_SYMTAB, SHT_RELA, SHT_DYNAMIC, SHT_REL, SHT_DYNSYM, SHT_GROUP = 2, 4, 6, 9, 11, 17
SHF_COMPRESSED = 0x800
EI_CLASS, EI_DATA, ELFDATA2MSB = 4, 5, 2
# Sections that are no tables, but whose contents a linker parses.
PARSED_SECTION = re.compile(r"debug_(info|abbrev|gnu_pub)|debug|eh_frame$|str|version.*|note|attributes")


class Field(NamedTuple):
    name: str
    offset: int
    width: int
    byte_order: str

    def read(self, data):
        return int.from_bytes(data[self.offset : self.offset + self.width], self.byte_order)

    def encode(self, value):
        return value.to_bytes(self.width, self.byte_order)


class ElfFile:
    def __init__(self, data):
        self.data = data
        self.word_size = 4 * data[EI_CLASS]
        self.byte_order = "big" if data[EI_DATA] == ELFDATA2MSB else "little"

    def fields(self, layout, offset, prefix=""):
        for item in layout.split():
            name, width = item.split(":")
            field = Field(
                prefix + name, offset, self.word_size if width == "W" else int(width), self.byte_order
            )
            yield field
            offset += field.width

    def read(self, layout, offset):
        return {field.name: field.read(self.data) for field in self.fields(layout, offset)}

    def sections(self):
        """Yield each section's name, the offset of its header, and that header."""
        file_header = self.read(FILE_HEADER, 0)
        offsets = range(file_header["shoff"], len(self.data), file_header["shentsize"])
        names = self.read(SECTION_HEADER, offsets[file_header["shstrndx"]])["offset"]
        for offset in offsets:
            header = self.read(SECTION_HEADER, offset)
            yield self.data[names + header["name"] :].split(b"\0")[0].decode(), offset, header

    def entry_layout(self, section_type):
        info = ["type:4", "sym:4"] if self.word_size == 8 else ["type:1", "sym:3"]
        relocation = " ".join(["offset:W", *(info if self.byte_order == "little" else reversed(info))])
        return {
            SHT_SYMTAB: SYMBOL_BY_WORD_SIZE[self.word_size],
            SHT_DYNSYM: SYMBOL_BY_WORD_SIZE[self.word_size],
            SHT_RELA: f"{relocation} addend:W",
            SHT_REL: relocation,
            SHT_DYNAMIC: "tag:W value:W",
            SHT_GROUP: "member:4",
        }.get(section_type)


def unstructured_fields(elf, name, start, size):
    """Every byte, and with more weight the first words, where lengths and versions live."""
    each_byte = [(offset, 1) for offset in range(size)]
    first_words = [(offset, 4) for offset in range(0, min(size - 3, 64), 4)]
    spots = each_byte + 8 * first_words
    return [Field(f"{name}+{offset}", start + offset, width, elf.byte_order) for offset, width in spots]


@cache
def field_families(data):
    """The file's fields, in families that each deserve an equal share of the damage."""
    elf = ElfFile(data)
    families = defaultdict(list)
    families["ehdr"] += list(elf.fields(FILE_HEADER, 0, "ehdr."))[1:]  # Without its magic it is not ELF.
    for name, header_offset, header in elf.sections():
        kind, start, size = header["type"], header["offset"], header["size"]
        families[f"shdr {kind}"] += elf.fields(SECTION_HEADER, header_offset, f"shdr({name}).")
        if layout := elf.entry_layout(kind):
            for index, offset in enumerate(range(start, start + size, header["entsize"])):
                families[f"table {kind} {'debug' in name}"] += elf.fields(layout, offset, f"{name}[{index}].")
        elif header["flags"] & SHF_COMPRESSED:
            families["chdr"] += elf.fields(COMPRESSION_HEADER, start, f"chdr({name}).")
        elif match := PARSED_SECTION.search(name):
            families[match[0]] += unstructured_fields(elf, name, start, size)
    return [family for family in families.values() if family]
