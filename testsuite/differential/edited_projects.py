"""The files of an edited program, and the comparison of its two links."""

import os
import re
import shlex
import shutil
from contextlib import ExitStack
from random import Random

from cases import make_archive
from edited_programs import MODULES, Program
from interfaces import Interface
from option_samples import TEXTS
from toolchain import execute

COMPILER_CHOICES = [
    ["-O0", "-O1", "-O2"],
    ["-fPIC", "-fPIC", "-fPIE", "-fno-pic"],
    ["-g0", "-g", "-g", "-gdwarf-4", "-g3", "-g -fdebug-types-section", "-gdwarf-4 -fdebug-types-section"],
    ["-fno-function-sections", "-ffunction-sections -fdata-sections"],
]
LINK_OPTIONS = [
    ("--gc-sections", 0.5),
    ("-znow", 0.2),
    ("--export-dynamic", 0.2),
    ("-zpack-relative-relocs", 0.2),
    ("--hash-style=both", 0.2),
    ("--gdb-index", 0.2),
    ("-Map=map", 0.2),
    ("--dependency-file=dependencies", 0.2),
    ("--defsym=alias=report", 0.2),
    ("-Bsymbolic-functions", 0.1),
    ("-s", 0.05),
    ("--incremental-patch=0", 0.03),
]
SIDES = ("full", "incremental")
OUTPUTS = ("program", "library.so")
UPDATED = "updated"
SPARE = """extern "C" int puts(const char *);
__attribute__((constructor)) static void start() {{ puts("{}"); }}
"""


class MismatchError(Exception):
    pass


class Project:
    """One program's files. The same links are made in two folders, one of them with --incremental."""

    def __init__(self, linker, toolchain, seed, directory):
        self.linker, self.toolchain, self.directory = linker, toolchain, directory
        self.random = Random(f"{toolchain.target} {seed}")
        self.program = Program(self.random, has_ifuncs=self.random.random() < 0.2)
        self.flags = " ".join(map(self.random.choice, COMPILER_CHOICES)).split()
        self.sources, self.compiled = {}, {}
        self.serial = 0
        self.folder = "folder"
        for name in (*SIDES, self.folder):
            (directory / name).mkdir(parents=True)
        for name, text in {**TEXTS, "versions": "OLD { }; NEW { } OLD;\n"}.items():
            (directory / name).write_text(text)
        self.compile("main", 'extern "C" void report();\nint main() { report(); }\n')
        self.compile("symbols", "int unused_variable = 1;\n")
        make_archive(toolchain, "symbols.a", ["symbols.o"], directory)
        self.library_edition = 0
        self.build_library()

    def execute(self, command, folder=".", check=False):
        with (self.directory / "commands.sh").open("a") as script:
            print(f"(cd {folder}; {shlex.join(command)})", file=script)
        return execute(command, self.directory / folder, check=check)

    def compile(self, name, text, flags=None):
        if self.sources.get(name) == text:
            return False
        self.sources[name] = text
        (self.directory / f"{name}.cc").write_text(text)
        if (name, text) in self.compiled:
            (self.directory / f"{name}.o").write_bytes(self.compiled[name, text])
            return True
        compiler = [*self.toolchain.compiler, "-c", "-w", "-pipe", "-fno-builtin", "-fno-threadsafe-statics"]
        self.execute([*compiler, *(flags or self.flags), f"{name}.cc"], check=True)
        self.compiled[name, text] = (self.directory / f"{name}.o").read_bytes()
        return True

    def choose_way(self):
        modes = ["-no-pie", "-static"]
        modes += ["-pie"] * 3 * ("-fno-pic" not in self.flags) + ["-shared"] * 2 * ("-fPIC" in self.flags)
        options = [option for option, chance in LINK_OPTIONS if self.random.random() < chance]
        self.set_way(self.random.choice(modes), options, self.random.choice([MODULES, MODULES, 4, 2]))

    def set_way(self, mode, options, first_archived):
        self.mode, self.options = mode, options
        self.archived = range(first_archived, MODULES)
        self.has_archive = False
        self.objects = [f"m{i}" for i in range(first_archived)]
        self.prefix = ""

    # The edits that are not to the program's own sources.

    def build_library(self):
        """Every other edition has the same exports as the one before."""
        self.library_edition += 1
        edition = self.library_edition
        text = f"int extra() {{ return {edition}; }}\nint extra{edition // 2}() {{ return 0; }}\n"
        self.compile("extra", f'extern "C" {{ {text} }}\n', ["-fPIC"])
        arguments = ["extra.o", "-soname=libextra.so", "-o", f"{self.folder}/libextra.so"]
        self.execute([self.linker, *self.toolchain.link_arguments("-nostdlib", arguments)], check=True)

    def new_name(self, stem):
        self.serial += 1
        return f"{stem}{self.serial}"

    def rename_objects(self):
        self.prefix = self.new_name("renamed") + "-"

    def add_object(self):
        name = self.new_name("spare")
        self.compile(name, SPARE.format(name))
        self.objects.insert(self.random.randint(0, len(self.objects)), name)

    def remove_object(self):
        spares = [name for name in self.objects if name.startswith("spare")]
        self.objects.remove(self.random.choice(spares)) if spares else self.add_object()

    def reorder_objects(self):
        name = self.objects.pop(self.random.randrange(len(self.objects)))
        self.objects.insert(self.random.randint(0, len(self.objects)), name)

    def edit(self):
        if self.random.random() < 0.7:
            return self.program.edit()
        edits = [self.rename_objects, self.add_object, self.remove_object, self.reorder_objects]
        edit = self.random.choice([*edits, self.build_library])
        edit()
        return edit.__name__

    def module_sources(self):
        return [self.program.source(i) for i in range(MODULES)]

    def build(self, sources):
        changed = [i for i, text in enumerate(sources) if self.compile(f"m{i}", text)]
        if self.archived and (not self.has_archive or set(changed) & set(self.archived)):
            (self.directory / "rest.a").unlink(missing_ok=True)
            make_archive(self.toolchain, "rest.a", [f"m{i}.o" for i in self.archived], self.directory)
            self.has_archive = True
        for old in self.directory.glob("renamed*"):
            shutil.rmtree(old) if old.is_dir() else old.unlink()
        # As under rustc, each link has copies with new names, and a temporary folder on its search path.
        for name in self.objects if self.prefix else ():
            shutil.copy(self.directory / f"{name}.o", self.directory / f"{self.prefix}{name}.o")
        (self.directory / f"renamed{self.prefix}").mkdir()

    def link(self, side, mode, arguments, output):
        search = [f"-L../renamed{self.prefix}", f"-L../{self.folder}", f"-rpath=../{self.folder}"]
        extra = "../extra.o" if mode == "-static" else "-lextra"
        arguments = [*search, *arguments, "--as-needed", extra, "-lstdc++", "-lm", "-o", output]
        return self.execute([self.linker, *self.toolchain.link_arguments(mode, arguments)], side)

    def reports_in(self, side):
        paths = (self.directory / side).iterdir()
        return {path.name: path for path in paths if path.name not in OUTPUTS and path.name[0] != "."}

    def link_and_run(self, side, extra):
        """Returns the messages, and what has to be the same on both sides."""
        for report in self.reports_in(side).values():
            report.unlink()
        inputs = [f"../{self.prefix}{name}.o" for name in self.objects] + ["../rest.a"] * bool(self.archived)
        is_library = self.mode == "-shared"
        self.output = OUTPUTS[is_library]
        inputs = ["--version-script=../versions", *inputs] if is_library else ["../main.o", *inputs]
        result = self.link(side, self.mode, [*self.options, *extra, *inputs], self.output)
        if result.returncode:
            return result.stdout, {"link": result.returncode}
        reports = self.reports_in(side)
        outcome = {"link": 0, "reports": sorted(reports)}
        if "dependencies" in reports:
            outcome["dependencies"] = reports["dependencies"].read_text()
        if is_library:
            self.link(side, "-pie", ["../main.o", self.output], "program").check_returncode()
        run = self.execute(self.toolchain.run_command("./program"), side)
        return result.stdout, {**outcome, "status": run.returncode, "printed": run.stdout.split()}

    def disturb_output(self, cleanup):
        """Does what builds do to an output. Returns a file that stays open, and so must not change."""
        path, other = self.updated, self.directory / "other-name"
        other.unlink(missing_ok=True)
        action = self.random.choice(["delete", "hold", "link", "link and delete", *[""] * 6])
        held = cleanup.enter_context(path.open("rb")) if action == "hold" else None
        if "link" in action:
            os.link(path, other)
        if "delete" in action:
            path.unlink()
        return (
            (lambda: os.pread(held.fileno(), 1 << 28, 0))
            if held
            else other.read_bytes
            if other.exists()
            else bytes
        )

    def compare_links(self, sources, must_work=True):
        """Returns what the incremental link says that it did."""
        self.build(sources)
        complaints, expected = self.link_and_run("full", [])
        if must_work and expected.get("status") != 0:
            raise MismatchError(f"the full link or its program failed: {complaints} {expected}")
        self.full, self.updated = (self.directory / side / self.output for side in SIDES)
        with ExitStack() as cleanup:
            may_disturb = must_work and self.updated.exists()
            read_other_view = self.disturb_output(cleanup) if may_disturb else bytes
            other_view = read_other_view()
            messages, actual = self.link_and_run("incremental", ["--incremental", "--stats"])
            if read_other_view() != other_view:
                raise MismatchError("an open file or another hard link was altered")
        if expected != actual:
            raise MismatchError(f"the outcome is {actual}, not {expected}")
        if expected["link"]:
            return "both links refuse the inputs"
        said = re.findall(r"^incremental: (updated|full link: .*|no state.*)", messages, re.MULTILINE)[-1]
        if said.startswith("no state") and self.full.read_bytes() != self.updated.read_bytes():
            raise MismatchError(f"{said}, and yet --incremental changes the output")
        if said == UPDATED and "--incremental-report" not in self.options:
            self.check_prints_as_much(complaints, messages)
        return said

    def check_prints_as_much(self, expected, actual):
        """An update warns only about what it links, but must not leave out a report."""
        first = next((line for line in expected.splitlines() if line and "warning" not in line), "")
        if re.sub(r"[\d.]+", "", first) not in re.sub(r"[\d.]+", "", actual):
            raise MismatchError(f"only the full link prints '{first}'")

    def symbols(self, path):
        """Names, kinds and sizes. Copies of variables, which have versions, stay even if unused."""
        command = [self.toolchain.tool("nm"), "--plugin=/dev/null", "-PS", "--defined-only", str(path)]
        rows = re.findall(r"^([^@:\s]+) (\w) \w+ (\w*)$", self.execute(command).stdout, re.MULTILINE)
        if not rows and not {"-s", "--retain-symbols-file=../names"} & set(self.options):
            raise MismatchError(f"nm finds no symbols in {path}: {self.execute(command).stdout}")
        if self.toolchain.target == "riscv64":  # --incremental leaves functions at their full length.
            rows = [(name, kind, "" if kind in "TtWi" else size) for name, kind, size in rows]
        # Stubs depend on addresses, and come with mapping symbols.
        return {row for row in rows if not re.search(r"\.0x|^\$|thunk$|tls_trampoline$", row[0])}

    def compare_files(self):
        full, updated = (Interface(self.toolchain, path) for path in (self.full, self.updated))
        # A PLT entry that has once been an IFUNC's address stays so, and is exported as a plain function.
        ifuncs = {name for name, function in self.program.functions.items() if function.attributes == "ifunc"}
        lines = [
            {" ".join(line.split()[:2]) if ifuncs & set(line.split()) else line for line in one.lines(other)}
            for one, other in ((full, updated), (updated, full))
        ]
        differing = lines[0] ^ lines[1] | set(updated.complaints)
        expected, actual = self.symbols(self.full), self.symbols(self.updated)
        # An update does not collect what has become garbage.
        differing |= expected - actual if "--gc-sections" in self.options else expected ^ actual
        if "-g0" not in self.flags and self.mode != "-static":
            command = [self.toolchain.tool("readelf"), "--debug-dump=info,rawline,aranges,frames,macro"]
            differing |= set(re.findall(r"readelf: .*", self.execute([*command, str(self.updated)]).stdout))
        if differing:
            raise MismatchError(f"the files differ in {sorted(map(str, differing))[:6]}")
