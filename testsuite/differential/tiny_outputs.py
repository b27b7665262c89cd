"""What the output of a tiny project means, in terms that do not depend on addresses.

The file is read as the loader would read it, through its segments and dynamic tags. A pointer is described by
what it reaches in the end: an atom's tag, or a name that the loader looks up. Whether it gets there directly
or through the GOT, the PLT or a copy makes no difference.
"""

from bisect import bisect_left
from collections import defaultdict
from itertools import pairwise
from struct import iter_unpack, unpack_from
from typing import NamedTuple

from tiny_inputs import (
    ABBREVIATIONS,
    ATOM_HEADER_SIZE,
    CONSTANT,
    FORMS,
    IFUNC,
    MARK,
    SYMTAB,
    THREAD_LOCAL,
    WEAK,
)

PT_LOAD, PT_DYNAMIC, PT_TLS, PT_EH_FRAME, PT_STACK, PT_RELRO = 1, 2, 7, 0x6474E550, 0x6474E551, 0x6474E552
GNU_VERSYM = 0x6FFFFFFF
DT_NEEDED, DT_STRTAB, DT_SYMTAB, DT_VERSYM, DT_VERDEF, DT_VERNEED = (
    1,
    5,
    6,
    0x6FFFFFF0,
    0x6FFFFFFC,
    0x6FFFFFFE,
)
DT_RELA, DT_JMPREL, DT_RELR, DT_INIT_ARRAY, DT_FINI_ARRAY = 7, 23, 36, 25, 26
DT_FLAGS, DT_FLAGS_1, DF_STATIC_TLS = 30, 0x6FFFFFFB, 16
SIZE_TAGS = {DT_RELA: 8, DT_JMPREL: 2, DT_RELR: 35, DT_INIT_ARRAY: 27, DT_FINI_ARRAY: 28}
R_NONE, R_COPY, R_RELATIVE, R_DTPMOD, R_TPOFF, R_IRELATIVE = 0, 5, 8, 16, 18, 37
MOVE_IMMEDIATE, LOAD_ADDRESS = 0xC7, 0x8D


class BrokenOutputError(Exception):
    pass


class Segment(NamedTuple):
    type: int
    flags: int
    offset: int
    address: int
    physical_address: int
    file_size: int
    size: int
    alignment: int


class Symbol(NamedTuple):
    name: str
    info: int
    visibility: int
    section: int
    value: int
    size: int


def require(condition, complaint):
    if not condition:
        raise BrokenOutputError(complaint)


class Image:
    """The parts of the file."""

    def __init__(self, data):
        self.data = data
        file_type, self.entry, segments, sections = unpack_from("<H6xQQQ", data, 16)
        segment_count, section_count, names = unpack_from("<H2xHH", data, 56)
        self.moves = file_type == 3
        self.segments = list(map(Segment._make, self.table("<IIQQQQQQ", segments, 56 * segment_count)))
        self.loads = [segment for segment in self.segments if segment.type == PT_LOAD]
        self.special = {segment.type: segment for segment in self.segments}
        headers = self.table("<IIQQQQIIQQ", sections, 64 * section_count)
        self.section_names = [self.text(headers[names][4] + header[0]) for header in headers]
        self.sections = {name: header[3:6] for name, header in zip(self.section_names, headers, strict=True)}
        self.symbols = []
        for _, type, _, _, offset, size, link, first_global, _, _ in headers:
            require(link < section_count, "a section is linked to one that is not there")
            is_too_short = type == GNU_VERSYM and size * 12 != headers[link][5]
            require(not is_too_short, ".gnu.version does not have an entry for each symbol")
            if type == SYMTAB:
                self.symbols = self.read_symbols(offset, size, headers[link][4])
                is_sorted = all((i < first_global) == (one.info < 16) for i, one in enumerate(self.symbols))
                require(is_sorted, ".symtab mixes local and global symbols")
        dynamic = self.special.get(PT_DYNAMIC)
        tags = self.table("<QQ", dynamic.offset, dynamic.size) if dynamic else [(0, 0)]
        self.tag_list = tags[: tags.index((0, 0))]
        self.tags = dict(self.tag_list)
        self.version_needs = []
        self.dynamic_symbols = self.read_dynamic_symbols() if dynamic else []
        self.relocations = self.read_relocations()

    def table(self, layout, offset, size):
        return list(iter_unpack(layout, self.data[offset : offset + size]))

    def text(self, offset):
        return self.data[offset : self.data.index(0, offset)].decode("latin-1")

    def segment_at(self, address):
        for segment in self.loads:
            if 0 <= address - segment.address < segment.size:
                return segment
        raise BrokenOutputError(f"nothing is loaded at {address:#x}")

    def offset_of(self, address):
        segment = self.segment_at(address)
        return address - segment.address + segment.offset

    def read(self, address, size, segment=None):
        segment = segment or self.segment_at(address)
        start = address - segment.address + segment.offset
        return self.data[start : min(start + size, segment.offset + segment.file_size)].ljust(size, b"\0")

    def read_symbols(self, offset, size, strings):
        return [
            Symbol(self.text(strings + name), *rest) for name, *rest in self.table("<IBBHQQ", offset, size)
        ]

    def dynamic_text(self, offset):
        return self.text(self.offset_of(self.tags[DT_STRTAB]) + offset)

    def chain(self, offset, layout):
        """The records of a version table, whose last field leads to the next."""
        while True:
            *fields, step = unpack_from(layout, self.data, offset)
            yield offset, *fields
            if not step:
                return
            offset += step

    def read_versions(self):
        versions = {0: "", 1: ""}
        if DT_VERDEF in self.tags:
            for offset, index, first in self.chain(self.offset_of(self.tags[DT_VERDEF]), "<4xH6xII"):
                name = self.dynamic_text(unpack_from("<I", self.data, offset + first)[0])
                versions.setdefault(index, f"@{name}")
        if DT_VERNEED in self.tags:
            for offset, file, first in self.chain(self.offset_of(self.tags[DT_VERNEED]), "<4xIII"):
                for _, index, name in self.chain(offset + first, "<6xHII"):
                    self.version_needs.append((self.dynamic_text(file), self.dynamic_text(name)))
                    versions[index] = "@{1} of {0}".format(*self.version_needs[-1])
        return versions

    def read_dynamic_symbols(self):
        size = self.sections[".dynsym"][2]
        symbols = self.read_symbols(
            self.offset_of(self.tags[DT_SYMTAB]), size, self.offset_of(self.tags[DT_STRTAB])
        )
        if DT_VERSYM not in self.tags:
            return symbols
        versions = self.read_versions()
        require(len(versions) > 2, "DT_VERSYM has no versions to go with it")
        indexes = self.table("<H", self.offset_of(self.tags[DT_VERSYM]), 2 * len(symbols))
        return [
            symbol._replace(name=symbol.name + versions[index & 0x7FFF] + " (old)" * (index >> 15))
            for symbol, (index,) in zip(symbols, indexes, strict=True)
        ]

    def tagged_range(self, tag):
        start = self.tags.get(tag, 0)
        return start, start + self.tags.get(SIZE_TAGS[tag], 0)

    def read_relocations(self):
        """By address: the type, symbol and addend."""
        ranges = [self.tagged_range(DT_RELA), self.tagged_range(DT_JMPREL)]
        if not self.tags:
            ranges = [
                (address, address + size)
                for name, (address, _, size) in self.sections.items()
                if name.startswith(".rela")
            ]
        rows = [
            row
            for start, end in ranges
            if start < end
            for row in iter_unpack("<QIIq", self.read(start, end - start))
            if row[1] != R_NONE
        ]
        for address in self.packed_addresses():
            rows.append((address, R_RELATIVE, 0, int.from_bytes(self.read(address, 8), "little")))
        relocations = {address: rest for address, *rest in rows}
        require(len(relocations) == len(rows), "a word has two dynamic relocations")
        require(all(self.segment_at(row[0]).flags & 2 for row in rows), "a relocation is in read-only memory")
        return relocations

    def packed_addresses(self):
        start, end = self.tagged_range(DT_RELR)
        following = 0
        for (word,) in iter_unpack("<Q", self.read(start, end - start) if start < end else b""):
            if word & 1:
                yield from (following + 8 * bit for bit in range(63) if word >> bit + 1 & 1)
                following += 8 * 63
            else:
                yield word
                following = word + 8


class Meaning(Image):
    """`facts` must be the same as the full link's. `leftovers` may have more than the full link's."""

    def __init__(self, data, project):
        super().__init__(data)
        self.project = project
        self.facts, self.leftovers = {}, {}
        # An update does not collect what has become garbage.
        self.contents = self.leftovers if "--gc-sections" in project.options else self.facts
        self.places = defaultdict(set)  # By tag.
        self.pending = []
        self.copies = {
            address: self.dynamic_symbols[symbol]
            for address, (type, symbol, _) in self.relocations.items()
            if type == R_COPY
        }
        self.variables = {
            (one.info & 15 == THREAD_LOCAL, one.value): one for one in sorted(self.symbols) if one.size
        }
        self.unwind_index = self.read_unwind_index()
        if self.entry:  # A library has none if its _start is garbage.
            self.contents["entry"] = self.reach(self.entry)
        self.describe_dynamic_tags()
        self.describe_dynamic_symbols()
        self.describe_symbols()
        self.describe_debug_units()
        while self.pending:
            self.describe_atom(*self.pending.pop())
        for tag, places in self.places.items():
            self.contents["copies of atom", tag] = len(places)
        if self.contents is self.facts:
            table = [tag for tag in self.places if project.atoms[tag].section == ".data.table"]
            table = [tag for tag in table if project.atoms[tag].linkage != "comdat"]
            self.facts["order of .data.table"] = sorted(table, key=lambda tag: min(self.places[tag]))

    def reach(self, address, segment=None, is_call=False):
        """What is at an address. With a segment, it is thread-local."""
        if address in (0, CONSTANT) and not segment:
            return "absolute", address
        if not segment and address in self.copies:
            return "import", self.copies[address].name
        header = self.read(address, 16, segment)
        if header.startswith(MARK):
            tag = int.from_bytes(header[4:8], "little")
            if address not in self.places[tag]:
                self.places[tag].add(address)
                self.pending.append((self.project.atoms[tag], address, segment))
            return tag
        if header.startswith(b"\xff\x25"):
            return self.reach_through_plt(address, address + 6 + unpack_from("<i", header, 2)[0], is_call)
        if not self.symbols:
            return "zeros"
        symbol = self.variables.get((bool(segment), address - (segment.address if segment else 0)))
        require(
            symbol and not any(self.read(address, symbol.size, segment)), f"{address:#x} is no definition"
        )
        return "zeros", symbol.name, symbol.size

    def reach_through_plt(self, address, slot, is_call):
        type, symbol, _ = self.relocations[slot]
        if not is_call and type != R_IRELATIVE:
            require(
                self.dynamic_symbols[symbol].value == address, f"the PLT entry {address:#x} is not canonical"
            )
        return self.follow(slot, is_call=True)

    def follow(self, address, is_call=False):
        """What the word at an address points at, once it is relocated."""
        if address not in self.relocations:
            word = int.from_bytes(self.read(address, 8), "little")
            require(word in (0, CONSTANT) or not self.moves, f"the pointer at {address:#x} has no relocation")
            return self.reach(word, is_call=is_call)
        type, index, addend = self.relocations[address]
        if type == R_RELATIVE:
            return self.reach(addend, is_call=is_call)
        if type == R_IRELATIVE:
            return "chosen by", self.reach(addend)
        require(index and not addend, f"the relocation at {address:#x} is not what the input asks for")
        symbol = self.dynamic_symbols[index]
        is_own = symbol.section and self.project.mode != "-shared"
        return self.definition_of(symbol) if is_own else ("import", symbol.name)

    def definition_of(self, symbol):
        if symbol.info & 15 == THREAD_LOCAL:
            return self.reach_in_block(symbol.value)
        if symbol.name.startswith(("__start_", "__stop_", "__bss_start", "_edata", "_end")):
            return "a bound"
        target = self.reach(symbol.value)
        return ("chosen by", target) if symbol.info & 15 == IFUNC else target

    def reach_in_block(self, offset):
        block = self.special[PT_TLS]
        require(0 <= offset < block.size, f"{offset} is outside the thread-local block")
        return self.reach(block.address + offset, block)

    def reach_from_thread_pointer(self, offset):
        block = self.special[PT_TLS]
        return self.reach_in_block(offset + block.size + -(block.address + block.size) % block.alignment)

    def follow_thread_local(self, slot):
        if slot not in self.relocations:
            return self.reach_from_thread_pointer(unpack_from("<q", self.read(slot, 8))[0])
        type, index, addend = self.relocations[slot]
        if type == R_TPOFF and self.project.mode == "-shared":
            require(self.tags.get(DT_FLAGS, 0) & DF_STATIC_TLS, "DF_STATIC_TLS is missing")
        if type == R_DTPMOD and index:
            require(self.relocations[slot + 8][1] == index, "a module and an offset do not go together")
        if index:
            return self.follow(slot)
        return self.reach_in_block(
            addend if type == R_TPOFF else unpack_from("<q", self.read(slot + 8, 8))[0]
        )

    def follow_list(self, start, end):
        require(0 <= end - start < 8000, "the bounds of a list are wrong")
        return [self.follow(address) for address in range(start, end, 8)]

    def bound_at(self, address):
        if address not in self.relocations:
            return int.from_bytes(self.read(address, 8), "little")
        _, index, addend = self.relocations[address]
        return addend + self.dynamic_symbols[index].value

    def follow_reference(self, form, name, address):
        if form == "pointer":
            return self.follow(address)
        if form == "bounds":
            return self.follow_list(self.bound_at(address), self.bound_at(address + 8))
        code = self.read(address, len(FORMS[form].code))
        number = unpack_from("<i", code, len(code) - 4)[0]
        target = address + len(code) + number
        if form == "string":
            return self.text(self.offset_of(target))
        if form == "absolute" or (form == "got" and code[1] == MOVE_IMMEDIATE):
            return self.reach(number)
        if form == "call" or code[1] == LOAD_ADDRESS:
            return self.reach(target, is_call=form == "call")
        if name[0] != "t":
            return self.follow(target)
        if code[0] == 0x66:  # The general dynamic sequence is not relaxed.
            slot = address + 8 + unpack_from("<i", code, 4)[0]
            return self.follow_thread_local(slot), self.reach(target, is_call=True)
        is_offset = code[-6] in (MOVE_IMMEDIATE, LOAD_ADDRESS)
        return self.reach_from_thread_pointer(number) if is_offset else self.follow_thread_local(target)

    def check_alignment(self, name, address, alignment, block=None):
        strictest = (block or self.segment_at(address)).alignment
        require(address % alignment == 0 and strictest >= alignment, f"{name} is not aligned to {alignment}")

    def protection_at(self, address):
        relro = self.special.get(PT_RELRO)
        return self.segment_at(address).flags, bool(relro and 0 <= address - relro.address < relro.size)

    def describe_atom(self, atom, address, block):
        self.check_alignment(atom.name, address, atom.alignment, block)
        place, targets = address + ATOM_HEADER_SIZE, []
        for form, name in atom.references:
            targets.append((form, name, self.follow_reference(form, name, place)))
            place += len(FORMS[form].code)
        require(self.read(place, atom.filling, block) == atom.filling_bytes, f"{atom.name} is overwritten")
        surroundings = block is None and (self.protection_at(address), self.unwound_size(address))
        self.contents["atom", atom.tag, atom.name] = (targets, surroundings)

    def read_unwind_index(self):
        """Pairs of a function's address and its FDE's."""
        if PT_EH_FRAME not in self.special:
            return []
        segment = self.special[PT_EH_FRAME]
        count = unpack_from("<I", self.data, segment.offset + 8)[0]
        pairs = self.table("<ii", segment.offset + 12, 8 * count)
        require(all(left[0] < right[0] for left, right in pairwise(pairs)), ".eh_frame_hdr is not sorted")
        return [(segment.address + function, segment.address + record) for function, record in pairs]

    def unwound_size(self, address):
        index = bisect_left(self.unwind_index, (address,))
        if index == len(self.unwind_index) or self.unwind_index[index][0] != address:
            return None
        record = self.unwind_index[index][1]
        distance, start, size = unpack_from("<4xIiI", self.read(record, 16))
        require(record + 8 + start == address, f"the FDE for {address:#x} is another function's")
        require(self.read(record + 4 - distance, 12)[4:] == b"\0\0\0\0\1zR\0", "an FDE has lost its CIE")
        return size

    def describe_dynamic_tags(self):
        self.needed = [self.dynamic_text(value) for tag, value in self.tag_list if tag == DT_NEEDED]
        self.facts["needed libraries"] = self.needed
        self.facts["flags"] = (self.tags.get(DT_FLAGS, 0) & ~DF_STATIC_TLS, self.tags.get(DT_FLAGS_1))
        self.facts["stack"] = self.special[PT_STACK].flags
        for name, tag in ((".init_array", DT_INIT_ARRAY), (".fini_array", DT_FINI_ARRAY)):
            start, _, size = self.sections.get(name, (0, 0, 0))
            self.facts[name] = self.follow_list(
                *(self.tagged_range(tag) if self.tags else (start, start + size))
            )
        for soname, version in self.version_needs:
            is_there = soname in self.needed and version in self.project.files[soname].versions
            require(is_there, f"the loader would not find the version {version} of {soname}")

    def describe_dynamic_symbols(self):
        for symbol in self.dynamic_symbols[1:]:
            if not symbol.section:
                self.leftovers["import", symbol.name] = symbol.info >> 4
            elif symbol.size and symbol.info & 15 != THREAD_LOCAL and symbol.value in self.copies:
                self.leftovers["import", symbol.name] = "copy"
                self.leftovers["size of the copy", symbol.name] = symbol.size
                exports = (export for library in self.project.libraries() for export in library.exports)
                self.check_alignment_of_zeros(symbol, exports)
            else:
                target = self.definition_of(symbol)
                # An IFUNC whose PLT entry has once been its address is exported as that entry.
                shape = (
                    () if isinstance(target, tuple) and target[0] == "chosen by" else symbol[1:2] + symbol[5:]
                )
                table = self.contents if target == "a bound" else self.facts
                table["export", symbol.name] = (target, symbol.visibility, shape)

    def check_alignment_of_zeros(self, symbol, definitions, block=None):
        """Zeros have no tag, so this takes the weakest demand among the definitions that they may be."""
        name = symbol.name.partition("@")[0]
        demands = [one.alignment for one in definitions if (one.name, one.size) == (name, symbol.size)]
        self.check_alignment(name, symbol.value, min(demands, default=1), block)

    def describe_symbols(self):
        units, extents = [], []
        for symbol in self.symbols:
            if symbol.name.startswith("unit."):
                units.append(symbol.name)
            if not symbol.size or not symbol.section:
                continue
            is_thread_local = symbol.info & 15 == THREAD_LOCAL
            extents.append((is_thread_local, symbol.value, symbol.value + symbol.size))
            if not is_thread_local and symbol.value in self.copies:
                continue
            target = self.definition_of(symbol)
            self.contents["symbol", symbol.name, target] = (symbol.info, symbol.visibility, symbol.size)
            if isinstance(target, tuple) and target[0] == "zeros":
                block = self.special[PT_TLS] if is_thread_local else None
                atoms = (atom for _, unit in self.project.units() for atom in unit.atoms)
                self.check_alignment_of_zeros(symbol, atoms, block)
        self.facts["linked objects"] = sorted(units)
        for left, right in pairwise(sorted(set(extents))):
            require(left[0] != right[0] or left[2] <= right[1], f"two symbols overlap at {right[1]:#x}")

    def describe_debug_units(self):
        _, offset, size = self.sections.get(".debug_info", (0, 0, 0))
        end, names = offset + size, []
        while offset < end:
            length, version, abbreviations = unpack_from("<IHI", self.data, offset)
            require(version == 4, ".debug_info has lost its thread")
            if self.data.startswith(ABBREVIATIONS, self.sections[".debug_abbrev"][1] + abbreviations):
                name, address, filling = unpack_from("<IQI", self.data, offset + 12)
                number, text = self.text(self.sections[".debug_str"][1] + name).split()
                require(len(text) == filling == length - 24, f"the debug unit {number} is damaged")
                names.append(number)
                if address:
                    self.contents["function in the debug unit", number] = self.reach(address)
            offset += 4 + length
        require(offset == end, "the last debug unit is cut off")
        self.contents.update({("debug units", number): names.count(number) for number in names})

    def is_provided(self, name):
        plain, _, version = name.partition("@")
        libraries = [self.project.files[soname] for soname in self.needed]
        for library in libraries:
            needed = (self.project.files.get(soname) for soname in library.needed)
            libraries += [other for other in needed if other and other not in libraries]
        return any(
            export.name == plain and (not version or export.version == version.split()[0])
            for library in libraries
            for export in library.exports
        )


def differences(full, updated):
    """Yields the subject, what the full link has, and what the update has."""
    for key in full.facts.keys() | updated.facts.keys() if full.facts != updated.facts else ():
        if full.facts.get(key) != updated.facts.get(key):
            yield key, full.facts.get(key), updated.facts.get(key)
    for key, value in full.leftovers.items():
        actual = updated.leftovers.get(key)
        if actual != value and actual != "copy":
            yield key, value, actual
    for key, value in updated.leftovers.items():
        # What an update leaves behind must not stop the program from loading.
        is_demand = key[0] == "import" and value != WEAK and key not in full.leftovers
        if is_demand and not updated.is_provided(key[1]):
            yield key, None, "an import that no library provides"
