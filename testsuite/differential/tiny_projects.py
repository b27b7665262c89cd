"""A random project of tiny inputs, and the edits to it.

There are few names, so that definitions often compete. The second letter of a name says where it may be
defined: a is anywhere, h only in objects, where it is hidden, and s is static.
"""

from dataclasses import replace

from tiny_inputs import (
    CONSTANT,
    DEFAULT,
    GLOBAL,
    HIDDEN,
    PROTECTED,
    WEAK,
    Archive,
    Atom,
    Export,
    Library,
    Text,
    Unit,
)

SHARED_NAMES = [f"{kind}a{i}" for kind, count in (("f", 12), ("v", 7), ("t", 2)) for i in range(count)]
NAMES = [*SHARED_NAMES, "fh0", "fh1", "fh2", "vh0", "vh1", "th0", "fs0", "fs1", "fs2", "vs0", "vs1", "ts0"]
# An undefined thread-local variable has no address to compare.
OPTIONAL_NAMES = [name for name in SHARED_NAMES if name[0] != "t"]
LISTS = [".init_array"] * 3 + [".init_array.00101", ".init_array.00200", ".fini_array", ".ctors"]
LISTS += ["hooks", "hooks", "tests"]
MODES = ["-static", "-no-pie", "-no-pie", "-pie", "-pie", "-pie", "-shared", "-shared"]
OPTIONS = {
    "--gc-sections": 0.4,
    "--export-dynamic": 0.2,
    "--eh-frame-hdr": 0.8,
    "--build-id": 0.3,
    "--allow-shlib-undefined": 0.85,
    "--hash-style=both": 0.1,
    "--exclude-libs=ALL": 0.08,
    "--no-relax": 0.08,
    "--undefined=fa1": 0.1,
    "--wrap=fa11": 0.03,
    "--defsym=fa10=fa2": 0.06,
    "--defsym=fa9=fa10+8-8": 0.04,
    "--defsym=va6=va0": 0.06,
    f"--defsym=va5={CONSTANT}": 0.05,
    "--version-script=versions": 0.15,
    "--dependency-file=dependencies": 0.2,
    "-Map=%": 0.12,
    "-Bsymbolic": 0.08,
    "-Bsymbolic-functions": 0.08,
    "-znow": 0.2,
    "-zdefs": 0.1,
    "-zpack-relative-relocs": 0.15,
    "-s": 0.04,
}
# Otherwise it would vary whether a relaxed call keeps __tls_get_addr from being collected.
FIXED_OPTIONS = ["-L.", "-rpath-link=.", "--undefined=__tls_get_addr"]
VERSION_SCRIPTS = [
    b"ONE { global: fa*; local: va1; }; TWO { global: va*; } ONE;",
    b"ONE { global: fa1*; va2; ta*; }; TWO { global: fa2; fa3; local: *; };",
    b"ONE { global: va*; fa3; }; TWO { global: fa1; local: fa*; ta*; };",
]
MAIN, RUNTIME = "main.o", "runtime.o"


def without(items, index):
    return items[:index] + items[index + 1 :]


class Project:
    """The files and the inputs are never changed in place, so keeping the old ones is enough to undo."""

    def __init__(self, random):
        self.random = random
        self.mode = random.choice(MODES)
        self.options = [self.mode, *(option for option, chance in OPTIONS.items() if self.chance(chance))]
        self.linker_name = random.choice(["ld", "ld.gold"])  # Some rules depend on it.
        self.has_ifuncs = self.chance(0.15)
        self.has_symver = self.chance(0.5 if "--version-script=versions" in self.options else 0.1)
        self.has_commons = self.chance(0.4)
        self.has_debug_information = self.chance(0.4)
        self.atoms = []  # By tag.
        self.serial = 0
        self.files = {"versions": Text(random.choice(VERSION_SCRIPTS))}
        self.inputs = ((MAIN,), (RUNTIME,))  # Each is a path with the options that stand around it.
        start = self.tagged(Atom(0, "_start", "strong", DEFAULT, ".text", 16, 1))
        self.files[MAIN] = replace(self.new_unit(), atoms=(start,))
        self.files[RUNTIME] = Text(Unit(0, (self.tagged(start, name="__tls_get_addr"),)).contents)
        steps = [self.add_object] * random.randrange(1, 5) + [self.add_archive] * random.randrange(3)
        steps += [self.add_library] * random.randrange(4) + [self.add_reference] * random.randrange(5, 25)
        for step in [*steps, *[self.add_root] * 3, *[self.add_entry] * random.randrange(4)]:
            step()
        self.repair()

    def chance(self, probability):
        return self.random.random() < probability

    def number(self):
        self.serial += 1
        return self.serial

    def tagged(self, atom, **changes):
        self.atoms.append(atom._replace(tag=len(self.atoms), **changes))
        return self.atoms[-1]

    def paths_of(self, kind):
        return [path for path, file in self.files.items() if isinstance(file, kind)]

    def units(self):
        """Each with the path of its file."""
        for path, file in self.files.items():
            for unit in file.units if isinstance(file, Archive) else (file,) * isinstance(file, Unit):
                yield path, unit

    def libraries(self):
        return [file for file in self.files.values() if isinstance(file, Library)]

    def any_unit(self):
        return self.random.choice(list(self.units()))

    def put(self, path, file):
        self.files = {**self.files, path: file}

    def change_unit(self, path, unit, **changes):
        new, file = replace(unit, **changes), self.files[path]
        self.put(path, new if file is unit else Archive(tuple(new if u is unit else u for u in file.units)))

    def change_atom(self, path, unit, atom, **changes):
        atoms = tuple(self.tagged(atom, **changes) if one is atom else one for one in unit.atoms)
        self.change_unit(path, unit, atoms=atoms)

    def any_atom(self, is_suitable=lambda atom: True):
        atoms = [(path, unit, atom) for path, unit in self.units() for atom in unit.atoms]
        return self.random.choice([place for place in atoms if is_suitable(place[2])])

    def choose_filling(self):
        return self.random.randrange(1, self.random.choice([8, 8, 40, 40, 300]))

    def choose_alignment(self):
        return 256 if self.chance(0.02) else self.random.choice([1, 4, 8, 8, 16, 16, 32, 64])

    def choose_linkage(self, name):
        if name[1] == "s":
            return "local"
        linkages = ["weak", "comdat"] + ["common"] * 3 * (name[0] == "v" and self.has_commons)
        rivals = (atom for _, unit in self.units() for atom in unit.atoms if atom.name == name)
        if self.chance(0.1) or all(atom.linkage != "strong" for atom in rivals):
            linkages += ["strong"] * 3
        return self.random.choice(linkages)

    def new_atom(self, name):
        choose = self.random.choice
        linkage = self.choose_linkage(name)
        visibility = HIDDEN if name[1] == "h" else DEFAULT
        if name[1] == "a" and self.chance(0.08):
            visibility = choose([HIDDEN, PROTECTED])
        sections = {
            "f": [".text"],
            "v": [".data"] * 4 + [".bss", ".bss", ".rodata", ".data.rel.ro", ".data.table"],
            "t": [".tdata", ".tbss"],
        }
        atom = Atom(0, name, linkage, visibility, choose(sections[name[0]]), self.choose_alignment(), 0)
        is_ifunc = name[0] == "f" and self.has_ifuncs and self.chance(0.2)
        if self.has_symver and name[1] == "a" and linkage in ("strong", "weak") and self.chance(0.2):
            atom = atom._replace(version=choose(["@ONE", "@@ONE", "@@TWO"]))
        return self.tagged(atom, filling=self.choose_filling(), is_ifunc=is_ifunc)

    def new_unit(self):
        sample = self.random.sample
        return Unit(
            self.number(),
            tuple(map(self.new_atom, sample(NAMES, self.random.randrange(1, 5)))),
            weak_names=frozenset(sample(OPTIONAL_NAMES, 3)),
            has_own_sections=self.chance(0.6),
            debug_size=self.choose_filling() * self.has_debug_information,
        )

    def new_export(self, name):
        choose = self.random.choice
        section = {"f": ".text", "v": choose([".data", ".data", ".rodata"]), "t": ".tdata"}[name[0]]
        version = choose([None, None, "OLD", "NEW"])
        return Export(
            name, choose([GLOBAL, GLOBAL, WEAK]), version, section, choose([4, 8, 32]), choose([4, 40])
        )

    def defined_names(self):
        atoms = [atom for _, unit in self.units() for atom in unit.atoms if atom.linkage != "local"]
        exports = [export for library in self.libraries() for export in library.exports]
        names = {one.name for one in atoms + exports}
        if self.has_symver:
            names |= {f"{one.name}@{one.version.lstrip('@')}" for one in atoms + exports if one.version}
        return names

    def choose_target(self, unit, letters):
        usable = self.defined_names() | unit.weak_names | {atom.name for atom in unit.atoms}
        return self.random.choice(sorted(name for name in usable if name[0] in letters) or ["fa0"])

    def choose_reference(self, unit, atom):
        choose = self.random.choice
        if atom.section != ".text":
            if self.chance(0.25):
                return "bounds", choose(["hooks", "tests", *[".init_array"] * (self.mode != "-shared")])
            return "pointer", self.choose_target(unit, "fv")
        if self.chance(0.08):
            return "string", f"text {self.random.randrange(6)}"
        name = self.choose_target(unit, "fvt")
        if name[0] == "t":
            is_in_program = self.mode != "-shared" and name[1] != "a"
            return choose(["general dynamic", "initial exec", *["local exec"] * is_in_program]), name
        forms = ["got", "got", "unrelaxed got"] + ["call"] * 5 * (name[0] == "f")
        forms += ["absolute"] * (self.mode in ("-static", "-no-pie"))
        if name[1] != "a" or (self.mode != "-shared" and name not in unit.weak_names):
            forms += ["relative"] * 2
        return choose(forms), name

    def repair(self):
        """Drops the references to what is no longer defined."""
        defined = self.defined_names()
        for path, unit in list(self.units()):
            known = defined | unit.weak_names | {atom.name for atom in unit.atoms}
            atoms = []
            for atom in unit.atoms:
                kept = tuple(r for r in atom.references if r[1] in known or r[0] in ("string", "bounds"))
                atoms.append(atom if kept == atom.references else self.tagged(atom, references=kept))
            entries = tuple(entry for entry in unit.entries if entry[1] in known)
            if (tuple(atoms), entries) != (unit.atoms, unit.entries):
                self.change_unit(path, unit, atoms=tuple(atoms), entries=entries)

    # The edits to objects and members.

    def refer(self, path, unit, atom):
        self.change_atom(path, unit, atom, references=(*atom.references, self.choose_reference(unit, atom)))

    def add_reference(self):
        holders = (".text", ".data", ".data.rel.ro")
        self.refer(*self.any_atom(lambda atom: atom.section in holders and not atom.is_zero_filled))

    def add_root(self):
        self.refer(*self.any_atom(lambda atom: atom.name == "_start"))

    def remove_reference(self):
        path, unit, atom = self.any_atom(lambda atom: atom.references or atom.name == "_start")
        index = self.random.randrange(len(atom.references) or 1)
        self.change_atom(path, unit, atom, references=without(atom.references, index))

    def resize_atom(self):
        self.change_atom(*self.any_atom(), filling=self.choose_filling())

    def realign_atom(self):
        self.change_atom(*self.any_atom(), alignment=self.choose_alignment())

    def define(self):
        """Adds a definition, or replaces it with one of another kind."""
        (path, unit), name = self.any_unit(), self.random.choice(NAMES)
        atoms = [atom for atom in unit.atoms if atom.name != name]
        atoms.insert(self.random.randrange(len(atoms) + 1), self.new_atom(name))
        self.change_unit(path, unit, atoms=tuple(atoms))

    def undefine(self):
        path, unit, atom = self.any_atom()
        if atom.name == "_start":
            return None
        self.change_unit(path, unit, atoms=tuple(one for one in unit.atoms if one is not atom))
        return atom

    def move_atom(self):
        if atom := self.undefine():
            path, unit = self.any_unit()
            self.change_unit(path, unit, atoms=(*(one for one in unit.atoms if one.name != atom.name), atom))

    def redeclare(self):
        path, unit = self.any_unit()
        used = [name for atom in unit.atoms for _, name in atom.references if name in OPTIONAL_NAMES]
        field = "hidden_names" if self.chance(0.2) else "weak_names"
        self.change_unit(path, unit, **{field: getattr(unit, field) ^ {self.random.choice(used or ["fa0"])}})

    def add_entry(self):
        path, unit = self.any_unit()
        entry = (self.random.choice(LISTS), self.choose_target(unit, "f"))
        self.change_unit(path, unit, entries=(*unit.entries, entry))

    def remove_entry(self):
        path, unit = self.random.choice([place for place in self.units() if place[1].entries] or [(0, 0)])
        if unit:
            self.change_unit(path, unit, entries=unit.entries[1:])

    def change_flags(self):
        path, unit = self.any_unit()
        debug_size = self.choose_filling() * self.random.choice([1, 1, 100]) * self.has_debug_information
        self.change_unit(path, unit, has_own_sections=self.chance(0.6), debug_size=debug_size)

    # The edits to archives and libraries.

    def change_members(self):
        for path in self.random.sample(self.paths_of(Archive), bool(self.paths_of(Archive))):
            units = list(self.files[path].units)
            moved = units.pop(self.random.randrange(len(units))) if units and self.chance(0.6) else None
            if not moved or self.chance(0.4):
                units.insert(self.random.randrange(len(units) + 1), moved or self.new_unit())
            self.put(path, Archive(tuple(units)))

    def choose_imports(self):
        names = self.random.sample(SHARED_NAMES, self.random.choice([0, 0, 1, 2]))
        return tuple((name, self.random.choice([GLOBAL, GLOBAL, WEAK])) for name in names)

    def put_library(self, library):
        exported = {export.name for export in library.exports}
        imports = tuple(pair for pair in library.imports if pair[0] not in exported)
        self.put(library.soname, replace(library, imports=imports))

    def rebuild_library(self):
        for library in self.random.sample(self.libraries(), bool(self.libraries())):
            exports = library.exports
            if self.chance(0.3):
                exports = without(exports, self.random.randrange(len(exports) or 1))
            if self.chance(0.4):
                name = self.random.choice(SHARED_NAMES + [export.name for export in exports] * 3)
                exports = (*(export for export in exports if export.name != name), self.new_export(name))
            imports = self.choose_imports() if self.chance(0.2) else library.imports
            shift = 32 * self.random.randrange(4)
            self.put_library(replace(library, exports=exports, imports=imports, shift=shift))

    # The edits to the command.

    def insert_input(self, words):
        """Objects mostly come first, as they do in real commands."""
        object_count = sum(one[0].endswith(".o") for one in self.inputs)
        first, last = (0, object_count) if words[0].endswith(".o") else (object_count, len(self.inputs))
        index = self.random.randint(*((0, len(self.inputs)) if self.chance(0.1) else (first, last)))
        self.inputs = (*self.inputs[:index], words, *self.inputs[index:])

    def name_input(self, path):
        word = f"-l:{path}" if not path.endswith(".o") and self.chance(0.5) else path
        if path.endswith(".so") and self.chance(0.6):
            self.insert_input(("--as-needed", word, "--no-as-needed"))
        elif path.endswith(".a") and self.chance(0.1):
            self.insert_input(("--whole-archive", word, "--no-whole-archive"))
        else:
            self.insert_input((word,))

    def add_file(self, suffix, file):
        path = f"{self.number()}{suffix}"
        self.put(path, file)
        self.name_input(path)

    def add_object(self):
        self.add_file(".o", self.new_unit())

    def add_archive(self):
        self.add_file(".a", Archive(tuple(self.new_unit() for _ in range(self.random.randrange(1, 5)))))

    def add_library(self):
        if self.mode == "-static":
            return
        exports = tuple(map(self.new_export, self.random.sample(SHARED_NAMES, self.random.randrange(1, 7))))
        needed = tuple(path for path in self.paths_of(Library) if self.chance(0.2))
        soname = f"lib{self.number()}.so"
        self.put_library(Library(soname, exports, self.choose_imports(), needed, 0))
        self.name_input(soname)

    def repeat_input(self):
        self.name_input(
            self.random.choice([path for path in self.files if not isinstance(self.files[path], Text)])
        )

    def take_input(self):
        index = self.random.randrange(len(self.inputs))
        words, self.inputs = self.inputs[index], without(self.inputs, index)
        return words

    def change_version_script(self):
        self.files = {**self.files, "versions": Text(self.random.choice(VERSION_SCRIPTS))}

    def move_input(self):
        self.insert_input(self.take_input())

    def remove_input(self):
        words = self.take_input()
        path = words[len(words) // 2].removeprefix("-l:")
        if path in (MAIN, RUNTIME):
            self.insert_input(words)
        elif not any(word.removeprefix("-l:") == path for one in self.inputs for word in one):
            self.files = {other: file for other, file in self.files.items() if other != path}

    def rename_objects(self):
        share = self.random.choice([0.3, 1])
        paths = [path for path in self.paths_of(Unit) if path != MAIN and self.chance(share)]
        names = {path: f"{self.number()}.o" for path in paths}
        self.files = {names.get(path, path): file for path, file in self.files.items()}
        self.inputs = tuple(tuple(names.get(word, word) for word in words) for words in self.inputs)

    def edit(self):
        """Makes one edit or a few, and returns their names."""
        crowding = len(self.inputs) / 6
        weights = {
            self.add_reference: 10,
            self.add_root: 2,
            self.remove_reference: 6,
            self.resize_atom: 4,
            self.realign_atom: 1,
            self.define: 5,
            self.undefine: 3,
            self.move_atom: 2,
            self.redeclare: 2,
            self.add_entry: 2,
            self.remove_entry: 1.5,
            self.change_flags: 1.5,
            self.change_members: 1.5,
            self.rebuild_library: 2.5,
            self.add_object: 1.5,
            self.add_archive: 0.3,
            self.add_library: 0.4,
            self.repeat_input: 0.4,
            self.move_input: 1.2,
            self.remove_input: 1.5 * crowding,
            self.rename_objects: 1.5,
            self.change_version_script: 2 * ("--version-script=versions" in self.options),
        }
        edits = self.random.choices(list(weights), weights.values(), k=self.random.choice([1, 1, 1, 2, 3]))
        for edit in edits:
            edit()
        if self.chance(0.97):
            self.repair()
        return [edit.__name__ for edit in edits]

    def arguments(self):
        return [*self.options, *FIXED_OPTIONS, *(word for words in self.inputs for word in words)]
