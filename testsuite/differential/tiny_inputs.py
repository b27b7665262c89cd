"""Tiny x86-64 objects, archives and libraries, written without a compiler.

They are never run. Each function and variable, an "atom", starts with a mark and a number of its own, its
tag, so the bytes at an address say which definition is there. Its references and some filling follow.

The first letter of a name says what it is: f is a function, v a variable and t a thread-local variable.
"""

from dataclasses import dataclass
from functools import cached_property
from struct import pack
from typing import NamedTuple

MARK = b"\xd6TAG"
ATOM_HEADER_SIZE = 8
CONSTANT = 7  # The value of a symbol that is no address.
PROGBITS, SYMTAB, STRTAB, RELA, DYNAMIC, NOBITS, DYNSYM, GROUP = 1, 2, 3, 4, 6, 8, 11, 17
VERDEF, VERSYM = 0x6FFFFFFD, 0x6FFFFFFF
WRITE, ALLOC, EXECUTE, MERGED_STRINGS, IN_GROUP, TLS = 1, 2, 4, 0x30, 0x200, 0x400
LOCAL, GLOBAL, WEAK = 0, 1, 2
OBJECT, FUNCTION, SECTION, THREAD_LOCAL, IFUNC = 1, 2, 3, 6, 10
DEFAULT, HIDDEN, PROTECTED = 0, 2, 3
ABSOLUTE, COMMON = 0xFFF1, 0xFFF2
R_64, R_PC32, R_PLT32, R_32 = 1, 2, 4, 10
TYPE_BY_LETTER = {"f": FUNCTION, "_": FUNCTION, "v": OBJECT, "t": THREAD_LOCAL}
SECTION_KINDS = {
    ".text": (PROGBITS, ALLOC | EXECUTE),
    ".rodata": (PROGBITS, ALLOC),
    ".data": (PROGBITS, ALLOC | WRITE),
    ".data.rel.ro": (PROGBITS, ALLOC | WRITE),
    ".data.table": (PROGBITS, ALLOC | WRITE),
    ".bss": (NOBITS, ALLOC | WRITE),
    ".tdata": (PROGBITS, ALLOC | WRITE | TLS),
    ".tbss": (NOBITS, ALLOC | WRITE | TLS),
}
LIST_TYPES = {".init_array": 14, ".fini_array": 15}


class Form(NamedTuple):
    """A way to refer to a symbol: its bytes, and the place, type and addend of its relocation."""

    code: bytes
    field: int
    type: int
    addend: int


FORMS = {
    "call": Form(b"\xe8\0\0\0\0", 1, R_PLT32, -4),
    "relative": Form(b"\x48\x8d\x05\0\0\0\0", 3, R_PC32, -4),
    "string": Form(b"\x48\x8d\x05\0\0\0\0", 3, R_PC32, -4),
    "got": Form(b"\x48\x8b\x05\0\0\0\0", 3, 42, -4),
    "unrelaxed got": Form(b"\x48\x3b\x05\0\0\0\0", 3, 9, -4),
    "absolute": Form(b"\xb8\0\0\0\0", 1, R_32, 0),
    "local exec": Form(b"\x48\xc7\xc0\0\0\0\0", 3, 23, 0),
    "initial exec": Form(b"\x48\x8b\x05\0\0\0\0", 3, 22, -4),
    "general dynamic": Form(b"\x66\x48\x8d\x3d\0\0\0\0\x66\x66\x48\xe8\0\0\0\0", 4, 19, -4),
    "pointer": Form(bytes(8), 0, R_64, 0),
    "bounds": Form(bytes(16), 0, R_64, 0),
}
# A unit has a name, an address and a block of filling.
ABBREVIATIONS = bytes([1, 0x11, 0, 0x03, 0x0E, 0x11, 0x01, 0x1C, 0x04, 0, 0, 0])
CIE = pack("<II", 20, 0) + b"\x01zR\0\x01\x78\x10\x01\x1b" + bytes(7)


class Atom(NamedTuple):
    tag: int
    name: str
    linkage: str  # strong, weak, common, comdat or local
    visibility: int
    section: str
    alignment: int
    filling: int
    references: tuple = ()  # Pairs of a form and a name.
    is_ifunc: bool = False
    version: str = ""  # As .symver gives it: @NAME or @@NAME.

    @property
    def names(self):
        """A version that is not the default goes with the plain name."""
        return {self.name + self.version, self.name + self.version * ("@@" in self.version)}

    @property
    def is_zero_filled(self):
        return self.linkage == "common" or SECTION_KINDS[self.section][0] == NOBITS

    @property
    def size(self):
        return ATOM_HEADER_SIZE + sum(len(FORMS[form].code) for form, _ in self.references) + self.filling

    @property
    def filling_bytes(self):
        return bytes([1 + self.tag % 200]) * self.filling


def bounds_of(list_name):
    if list_name in LIST_TYPES:
        return f"__{list_name[1:]}_start", f"__{list_name[1:]}_end"
    return f"__start_{list_name}", f"__stop_{list_name}"


class Section:
    def __init__(self, index, name, type, flags, alignment=1, entry_size=0, link=0, info=0, data=b""):
        self.index, self.name, self.type, self.flags, self.alignment = index, name, type, flags, alignment
        self.entry_size, self.link, self.info = entry_size, link, info
        self.data = bytearray(data)
        self.address = 0
        self.relocations = []

    def append(self, data, alignment=1):
        self.alignment = max(self.alignment, alignment)
        self.data += bytes(-len(self.data) % alignment)
        offset = len(self.data)
        self.data += data
        return offset


class ElfWriter:
    def __init__(self):
        self.sections = []
        self.by_name = {}

    def section(self, name, *properties, **more):
        """Adds it, unless there is one of that name."""
        if name not in self.by_name:
            self.by_name[name] = Section(len(self.sections) + 1, name, *properties, **more)
            self.sections.append(self.by_name[name])
        return self.by_name[name]

    def file(self, file_type, segments=()):
        names = self.section(".shstrtab", STRTAB, 0, data=b"\0")
        body, headers = bytearray(b"".join(segments)), [bytes(64)]
        for one in self.sections:
            name = names.append(one.name.encode() + b"\0")
            body += bytes(-len(body) % 8)
            place = (one.address, 64 + len(body), len(one.data))
            rest = (one.link, one.info, one.alignment, one.entry_size)
            headers.append(pack("<IIQQQQIIQQ", name, one.type, one.flags, *place, *rest))
            body += one.data if one.type != NOBITS else b""
        body += bytes(-len(body) % 8)
        places = (0, 64 if segments else 0, 64 + len(body), 0)
        counts = (64, 56, len(segments), 64, len(headers), names.index)
        header = pack("<16sHHIQQQI6H", b"\x7fELF\2\1\1", file_type, 62, 1, *places, *counts)
        return header + body + b"".join(headers)


def add_symbol(table, strings, name, binding, type, visibility=DEFAULT, section=0, value=0, size=0):
    name_offset = strings.append(name.encode() + b"\0") if name else 0
    table.append(pack("<IBBHQQ", name_offset, binding << 4 | type, visibility, section, value, size))


@dataclass(frozen=True, eq=False)
class Unit:
    """An object. Its absolute symbol `unit.NUMBER` shows in an output that it was linked."""

    number: int
    atoms: tuple = ()
    entries: tuple = ()  # Pairs of a section such as .init_array, and the name that its entry points at.
    weak_names: frozenset = frozenset()
    hidden_names: frozenset = frozenset()
    has_own_sections: bool = False
    debug_size: int = 0

    @cached_property
    def contents(self):
        return ObjectWriter(self).finish()


class ObjectWriter(ElfWriter):
    def __init__(self, unit):
        super().__init__()
        self.unit = unit
        self.symbols = self.section(".symtab", SYMTAB, 0, 8, 24, link=2, data=bytes(24))
        self.strings = self.section(".strtab", STRTAB, 0, data=b"\0")
        self.section(".note.GNU-stack", PROGBITS, 0)
        # By name, or by section for a section's symbol.
        self.locals = {f"unit.{unit.number}": (LOCAL, 0, DEFAULT, ABSOLUTE)}
        self.globals = {}
        self.groups = {}
        self.spellings = {atom.name: min(atom.names) for atom in unit.atoms}
        self.first_function = None
        for atom in unit.atoms:
            self.add_atom(atom)
        for list_name, name in unit.entries:
            section = self.section(list_name, LIST_TYPES.get(list_name[:11], PROGBITS), ALLOC | WRITE)
            self.relocate(section, section.append(bytes(8), 8), R_64, name)
        if unit.debug_size:
            self.add_debug_unit()

    def relocate(self, section, offset, type, target, addend=0):
        if isinstance(target, Section):
            self.locals[target] = (LOCAL, SECTION, DEFAULT, target.index)
        section.relocations.append((offset, type, self.spellings.get(target, target), addend))

    def section_of(self, atom):
        type, flags = SECTION_KINDS[atom.section]
        if atom.linkage == "comdat":
            group = self.section(f".group.{atom.name}", GROUP, 0, 4, 4, link=1, data=pack("<I", 1))
            section = self.section(f"{atom.section}.{atom.name}", type, flags | IN_GROUP)
            self.groups[section] = (group, atom.name)
            return section
        is_apart = self.unit.has_own_sections and atom.section != ".data.table"
        return self.section(f"{atom.section}.{atom.name}" if is_apart else atom.section, type, flags)

    def add_atom(self, atom):
        type = IFUNC if atom.is_ifunc else TYPE_BY_LETTER[atom.name[0]]
        if atom.linkage == "common":
            self.globals[atom.name] = (GLOBAL, type, atom.visibility, COMMON, atom.alignment, atom.size)
            return
        section = self.section_of(atom)
        offset = section.append(MARK + pack("<I", atom.tag), atom.alignment)
        for form, name in atom.references:
            self.add_reference(section, form, name)
        section.append(atom.filling_bytes)
        binding = {"local": LOCAL, "strong": GLOBAL}.get(atom.linkage, WEAK)
        table = self.locals if binding == LOCAL else self.globals
        for name in sorted(atom.names):
            table[name] = (binding, type, atom.visibility, section.index, offset, atom.size)
        if atom.section == ".text":
            self.add_unwind_record(section, offset, atom.size)
            if atom.linkage != "comdat":
                self.first_function = self.first_function or (section, offset)

    def add_reference(self, section, form, name):
        code, field, type, addend = FORMS[form]
        offset = section.append(code)
        if form == "bounds":
            name, end = bounds_of(name)
            self.relocate(section, offset + 8, R_64, end)
        elif form == "string":
            strings = self.section(".rodata.str1.1", PROGBITS, ALLOC | MERGED_STRINGS, 1, 1)
            place = strings.append(name.encode() + b"\0")
            name = f".LC{place}"
            self.locals[name] = (LOCAL, 0, DEFAULT, strings.index, place)
        self.relocate(section, offset + field, type, name, addend)
        if form == "general dynamic":
            self.relocate(section, offset + 12, R_PLT32, "__tls_get_addr", -4)

    def add_unwind_record(self, section, offset, size):
        frames = self.section(".eh_frame", PROGBITS, ALLOC, 8, data=CIE)
        start = frames.append(pack("<IIII8x", 20, len(frames.data) + 4, 0, size))
        self.relocate(frames, start + 8, R_PC32, section, offset)

    def add_debug_unit(self):
        size = self.unit.debug_size
        abbreviations = self.section(".debug_abbrev", PROGBITS, 0, data=ABBREVIATIONS)
        name = f"{self.unit.number} {'x' * size}\0".encode()
        strings = self.section(".debug_str", PROGBITS, MERGED_STRINGS, 1, 1, data=name)
        fields = pack("<IHIBBIQI", 24 + size, 4, 0, 8, 1, 0, 0, size)
        info = self.section(".debug_info", PROGBITS, 0, data=fields + b"\x55" * size)
        self.relocate(info, 6, R_32, abbreviations)
        self.relocate(info, 12, R_32, strings)
        if self.first_function:
            self.relocate(info, 16, R_64, *self.first_function)

    def declare(self, name):
        is_weak = name in self.unit.weak_names or name.startswith(("__start_", "__stop_"))
        visibility = HIDDEN if name in self.unit.hidden_names else DEFAULT
        self.globals[name] = (WEAK if is_weak else GLOBAL, THREAD_LOCAL if name[0] == "t" else 0, visibility)

    def finish(self):
        relocated = [section for section in self.sections if section.relocations]
        for section in relocated:
            for _, _, name, _ in section.relocations:
                if name not in self.locals and name not in self.globals:
                    self.declare(name)
        indexes = {}
        for name, fields in (self.locals | self.globals).items():
            add_symbol(self.symbols, self.strings, name if isinstance(name, str) else "", *fields)
            indexes[name] = len(indexes) + 1
        self.symbols.info = len(self.locals) + 1
        for section, (group, signature) in self.groups.items():
            group.info = indexes[signature]
            group.append(pack("<I", section.index))
        for section in relocated:
            flags = section.flags & IN_GROUP
            table = self.section(f".rela{section.name}", RELA, flags, 8, 24, link=1, info=section.index)
            for offset, type, name, addend in sorted(section.relocations, key=lambda fields: fields[0]):
                table.append(pack("<QIIq", offset, type, indexes[name], addend))
            if flags:
                self.groups[section][0].append(pack("<I", table.index))
        return self.file(file_type=1)


def archive_entry(name, data):
    return f"{name:16}{0:<12}{0:<6}{0:<6}{644:<8}{len(data):<10}`\n".encode() + data + b"\n" * (len(data) % 2)


@dataclass(frozen=True, eq=False)
class Archive:
    units: tuple

    @cached_property
    def contents(self):
        members, offers = b"", []
        for unit in self.units:
            offers += [
                (name, len(members))
                for atom in unit.atoms
                if atom.linkage != "local"
                for name in sorted(atom.names)
            ]
            # Some members share a name.
            members += archive_entry(f"m{unit.number % 7}.o/", unit.contents)
        names = "".join(f"{name}\0" for name, _ in offers).encode()
        start = 8 + len(archive_entry("/", bytes(4 + 4 * len(offers)) + names))
        offsets = pack(f">{len(offers) + 1}I", len(offers), *(start + offset for _, offset in offers))
        return b"!<arch>\n" + archive_entry("/", offsets + names) + members


class Export(NamedTuple):
    name: str
    binding: int
    version: str  # Or None.
    section: str
    alignment: int
    size: int


def elf_hash(name):
    value = 0
    for byte in name.encode():
        value = (value << 4) + byte
        value = (value ^ (value >> 24 & 0xF0)) & 0x0FFFFFFF
    return value


@dataclass(frozen=True, eq=False)
class Library:
    soname: str
    exports: tuple
    imports: tuple  # Pairs of a name and a binding.
    needed: tuple
    shift: int  # A rebuilt library has its symbols at other addresses.

    @cached_property
    def versions(self):
        return sorted({export.version for export in self.exports} - {None})

    @cached_property
    def contents(self):
        writer = ElfWriter()
        symbols = writer.section(".dynsym", DYNSYM, ALLOC, 8, 24, link=2, info=1, data=bytes(24))
        strings = writer.section(".dynstr", STRTAB, ALLOC, data=b"\0")
        for name, binding in self.imports:
            add_symbol(symbols, strings, name, binding, THREAD_LOCAL if name[0] == "t" else 0)
        for name, binding, _, section_name, alignment, size in self.exports:
            section = writer.section(section_name, *SECTION_KINDS[section_name], data=bytes(self.shift))
            section.address = 0x10000 if section.flags & WRITE else 0x8000
            section.address += 0x1000 * section.index
            value = section.append(bytes(size), alignment) + (0 if section.flags & TLS else section.address)
            add_symbol(
                symbols, strings, name, binding, TYPE_BY_LETTER[name[0]], DEFAULT, section.index, value, size
            )
        dynamic = writer.section(".dynamic", DYNAMIC, ALLOC | WRITE, 8, 16, link=2)
        for tag, name in [*((1, name) for name in self.needed), (14, self.soname)]:
            dynamic.append(pack("<QQ", tag, strings.append(name.encode() + b"\0")))
        dynamic.append(bytes(16))
        if self.versions:
            self.add_versions(writer, strings)
        read_only = pack("<IIQQQQQQ", 1, 5, 0, 0, 0, 0, 0x10000, 0x1000)
        writable = pack("<IIQQQQQQ", 1, 6, 0, 0x10000, 0x10000, 0, 0x10000, 0x1000)
        return writer.file(file_type=3, segments=(read_only, writable))

    def add_versions(self, writer, strings):
        names = [self.soname, *self.versions]
        indexes = [0, *[1] * len(self.imports)]
        indexes += [names.index(export.version or self.soname) + 1 for export in self.exports]
        writer.section(".gnu.version", VERSYM, ALLOC, 2, 2, link=1, data=pack(f"<{len(indexes)}H", *indexes))
        definitions = writer.section(".gnu.version_d", VERDEF, ALLOC, 4, link=2, info=len(names))
        for index, name in enumerate(names, 1):
            links = (20, 28 if index < len(names) else 0, strings.append(name.encode() + b"\0"), 0)
            definitions.append(pack("<4H5I", 1, index == 1, index, 1, elf_hash(name), *links))


class Text(NamedTuple):
    """A file that is never edited."""

    contents: bytes
