"""Chooses one way to link a program: which unit goes into which library, archive or -r step, and options."""

from dataclasses import dataclass, field

from units import IFUNC, OPTIONAL_NAMES, VERSIONED, chance, weighted

OPTION_ODDS = {
    "--gc-sections": 0.35,
    "-z now": 0.25,
    "-z norelro": 0.1,
    "--hash-style=both": 0.1,
    "-O1": 0.1,
    "-z noseparate-code": 0.1,
    "--sort-common": 0.05,
    "-s": 0.05,
    "--exclude-libs=ALL": 0.03,
    "--sort-section=name": 0.05,
    "-z max-page-size=0x20000": 0.03,
    "-x": 0.05,
}


@dataclass
class Link:
    output: str
    mode: str
    arguments: list[str]
    gild_arguments: list[str] = field(default_factory=list)
    left_to_gnu: bool = False  # So that each linker also reads what the other has written.


class Plan:
    """Paths are relative to the directory of one linker's outputs. What both linkers read is one level up."""

    def __init__(self, random, toolchain, program, prefix):
        self.random = random
        self.toolchain = toolchain
        self.program = program
        self.prefix = prefix
        self.links = []
        self.texts = {}
        self.archives = {}
        self.libraries = []
        self.library_units = []
        self.symbolic_units = []
        self.is_wrapped = False
        self.names_versions = False
        self.unused = random.sample(program.units, len(program.units))
        modes = {"-pie": 8, "-no-pie": 8, "-static": 1, "-static-pie": int(toolchain.has_static_pie)}
        mode = weighted(random, modes)
        if "static" not in mode:
            for number in range(random.choice([1, 1, 2, 2, 3])):
                self.add_library(f"lib{number}.so")
        self.add_executable(mode)
        if len(self.links) > 1 and self.chance(0.25):
            link = random.choice(self.links)
            link.left_to_gnu, link.gild_arguments = True, []

    def chance(self, probability):
        return chance(self.random, probability)

    def some_names(self, probability):
        return [name for name in self.program.names if self.chance(probability)]

    def some_options(self, odds):
        return [word for option, odd in odds.items() if self.chance(odd) for word in option.split()]

    def add_text(self, text):
        path = f"../{self.prefix}-{len(self.texts)}.txt"
        self.texts[path] = text + "\n"
        return path

    def take_units(self, count, suits, may_clash):
        taken = []
        for unit in list(self.unused):
            if len(taken) < count and suits(unit) and all(go_together(one, unit, may_clash) for one in taken):
                taken.append(unit)
                self.unused.remove(unit)
        return taken

    def archive_of(self, units):
        path = f"../{self.prefix}-{len(self.archives)}.a"
        self.archives[path] = [unit.object for unit in units]
        return ["--whole-archive", path, "--no-whole-archive"] if self.chance(0.15) else [path]

    def partial_link_of(self, units, options):
        output = f"part{len(self.links)}.o"
        self.links.append(Link(output, "-r", [*options, *(unit.object for unit in units)]))
        if self.chance(0.15):
            self.links.append(Link(f"outer-{output}", "-r", [output]))
        return [self.links[-1].output]

    def package(self, units, options):
        """Returns the inputs that hold these units, each a list of arguments. The first is no archive."""
        inputs = []
        while units:
            form = weighted(self.random, {"object": 4, "partial": 1, "archive": 3 if inputs else 0})
            count = 1 if form == "object" else self.random.randint(1, 3)
            some, units = units[:count], units[count:]
            if self.would_trip_gnu_ld(form, some):
                inputs += [[unit.object] for unit in some]
            elif form == "archive":
                inputs.append(self.archive_of(some))
            else:
                inputs.append([some[0].object] if form == "object" else self.partial_link_of(some, options))
        return inputs

    def would_trip_gnu_ld(self, form, units):
        if form == "partial":
            # It takes a large common symbol that has been through its -r for a definition.
            return any(unit.has_large_commons for unit in units)
        # When a member's hidden reference undoes a library's definition, it does not try that archive again.
        imported = self.library_names(lambda mention: mention.defines)
        mentions = [mention for unit in units for mention in unit.mentions if mention.name in imported]
        hidden = {one.name for one in mentions if not one.defines and one.visibility != "default"}
        return any(mention.defines and mention.name in hidden for mention in mentions)

    def library_input(self, name):
        return ["--as-needed", name, "--no-as-needed"] if self.chance(0.4) else [name]

    def join(self, inputs):
        # If only a later pass needs an early library, gild still takes versions from it; GNU ld does not.
        is_ambiguous = self.names_versions and any("--as-needed" in arguments for arguments in inputs)
        if len(inputs) > 1 and self.chance(0.3) and not is_ambiguous:
            start = self.random.randrange(len(inputs) - 1)
            inputs = [*inputs[:start], ["--start-group"], *inputs[start:], ["--end-group"]]
        return [argument for arguments in inputs for argument in arguments]

    def version_script(self):
        names = [name for name in self.program.names if name[0] != VERSIONED]
        self.random.shuffle(names)
        first, second, hidden = ("".join(f"{name}; " for name in names[start::5]) for start in range(3))
        first += self.random.choice(["", "", "f*; ", "[dt]?; "])
        hidden = self.random.choice([f"local: {hidden}", "local: *;", "local: u*; c*;", ""])
        if self.program.has_versions or self.chance(0.6):
            self.names_versions = True
            return self.add_text(
                f"V0 {{ }};\nV1 {{ global: {first}v?; }};\nV2 {{ global: {second}v?; {hidden} }} V1;"
            )
        return self.add_text(f"{{ global: {first}{second}{hidden} }};")

    def bare_versions(self):
        # V0 keeps V1 from being the oldest, which the loader may or may not prefer to the default.
        script = "V0 { }; V1 { }; V2 { } V1;"
        return ["--version-script", self.add_text(script)] if self.program.has_versions else []

    def dynamic_list(self):
        # GNU ld leaves a library's TLS variables and IFUNCs preemptible even if the list omits them.
        # It also fails to match the names of versioned definitions.
        names = ["t?", "i?", *(name for name in self.some_names(0.3) if name[0] != VERSIONED)]
        return ["--dynamic-list", self.add_text(f"{{ {'; '.join(names)}; }};")]

    def add_link(self, output, mode, units, arguments):
        odds = dict(OPTION_ODDS)
        if "--allow-multiple-definition" in arguments:
            odds["--exclude-libs=ALL"] = 0  # It changes visibility; see go_together.
        if self.toolchain.is_x86:
            odds |= {"--no-relax": 0.05 if mode != "-static-pie" else 0, "-z ibtplt": 0.1}
        if self.toolchain.target == "riscv64":
            odds |= {"--no-relax": 0.1}
        if self.toolchain.target == "aarch64":
            odds |= {"--no-relax": 0.1, "-z max-page-size=0x1000": 0.1}
        # Without -z combreloc, GNU ld has resolvers run before their own data is relocated.
        odds["-z nocombreloc"] = 0 if f"{IFUNC}0" in self.program.names else 0.05
        # GNU ld 2.40 packs relocations for x86 only. The loader wants such files to depend on the C library.
        if self.toolchain.is_x86 and mode != "-nostdlib":
            odds["-z pack-relative-relocs"] = 0.25
        options = self.some_options(odds)
        options += [f"--undefined={unit.name}_anchor" for unit in units if self.chance(0.2)]
        options += ["--emit-relocs"] if "-s" not in options and self.chance(0.05) else []
        folding = ["--icf=safe"] if self.chance(0.3) else []
        self.links.append(Link(output, mode, ["--eh-frame-hdr", *options, *arguments], folding))

    def redirections(self, in_library=False):
        # GNU ld also wraps what a shared input refers to, and exports the wrapper in its place.
        if (
            self.is_wrapped
            or "f0" in self.library_names(lambda mention: not mention.defines)
            or self.chance(0.7)
        ):
            return []
        self.is_wrapped = True
        # An assigned variable has no size, so a program could not copy it from a library.
        odds = {"--defsym=f1=spare_function": 0.4, "--defsym=d1=spare_data": 0 if in_library else 0.4}
        return ["--wrap=f0", "../extras.o", *self.some_options(odds)]

    def add_library(self, name):
        clashes = ["--allow-multiple-definition"] if self.chance(0.2) else []
        units = self.take_units(
            self.random.randint(1, 3), lambda unit: unit.is_pic and self.suits(unit), clashes
        )
        if not units:
            return
        options = self.some_options({f"-soname={name}": 0.8})
        # GNU ld leaves IFUNCs preemptible under -Bsymbolic-functions.
        has_ifunc = any(mention.role == "ifunc" for unit in units for mention in unit.mentions)
        # On ARM it takes thread-local variables for functions there.
        is_doubtful = has_ifunc or self.toolchain.target == "armhf"
        odds = {(): 6, ("-Bsymbolic",): 1, ("-Bsymbolic-functions",): 0 if is_doubtful else 1}
        options += weighted(self.random, odds)
        self.symbolic_units += units if "-Bsymbolic" in options else []
        if self.program.has_versions or self.chance(0.35):
            options += ["--version-script", self.version_script()]
        if self.chance(0.12):
            options += self.dynamic_list()
        inputs = self.package(units, clashes)
        others = [other for other in self.libraries if self.chance(0.4)]
        # A library's reference to name@VERSION pulls an archive member into the program in GNU ld only.
        if any(
            unit.names(lambda mention: mention.kind == VERSIONED and not mention.defines) for unit in units
        ):
            others = []
        # Names stay undefined here, for which gild would keep an --as-needed library that precedes its user.
        inputs += [others[:-1], *map(self.library_input, others[-1:])]
        arguments = [*options, *clashes, *self.redirections(in_library=True), *self.join(inputs)]
        if needs_own_definitions(units) or self.chance(0.1):
            arguments.append("../fallback.a")
            self.library_units += self.program.fallbacks
        self.add_link(name, "-shared" if self.chance(0.25) else "-nostdlib", units, arguments)
        self.libraries.append(name)
        self.library_units += units

    def library_names(self, condition):
        return {name for unit in self.library_units for name in unit.names(condition)}

    def suits(self, unit):
        # In GNU ld a common symbol beats a library's weak or zeroed variable only if it comes first.
        # In gold and gild it always does.
        yielding = self.library_names(
            lambda mention: mention.role == "weak" or (mention.defines and mention.zeroed)
        )
        return not unit.names(lambda mention: mention.role == "common") & yielding

    def suits_executable(self, unit, mode):
        if not self.suits(unit) or (unit.model == "-fno-pic" and mode not in ("-no-pie", "-static")):
            return False
        # A -Bsymbolic library has its own copy of an inline function's variable. GNU ld's fixed programs use
        # that copy too, but only where they happen to go through the GOT.
        if mode == "-no-pie" and any(inline_names(unit) & inline_names(one) for one in self.symbolic_units):
            return False
        # GNU ld refuses to hide what a library needs.
        wanted = self.library_names(lambda mention: not mention.defines)
        if unit.names(lambda mention: mention.visibility == "hidden") & wanted:
            return False
        # GNU ld for SPARC lets libraries run the program's resolvers before it is relocated.
        if self.toolchain.is_sparc and unit.names(lambda mention: mention.role == "ifunc") & wanted:
            return False
        # It also gives name@V1 a PLT entry as its address, which then captures the libraries' plain name.
        if self.toolchain.is_sparc and unit.names(lambda mention: mention.version == "@V1") & wanted:
            return False
        # And it may copy a variable without its alias, which splits the variable.
        aliased = self.library_names(lambda mention: mention.alias and mention.is_variable)
        if self.toolchain.is_sparc and unit.model == "-fno-pic" and unit.names(lambda _: True) & aliased:
            return False
        # A protected symbol cannot move into the program. GNU ld refuses on x86 only, and gild everywhere.
        protected = self.library_names(lambda mention: mention.visibility == "protected")
        return unit.is_pic or not unit.names(lambda mention: not mention.is_strong) & protected

    def add_executable(self, mode):
        clashes = ["--allow-multiple-definition"] if self.chance(0.3) else []
        count = self.random.randint(1, 7) if self.libraries else len(self.unused)
        units = self.take_units(count, lambda unit: self.suits_executable(unit, mode), clashes)
        inputs = self.package(units, clashes)
        # Only GNU ld binds fixed code's weak references to a dropped library that another one needs.
        keeps_all = any(
            unit.model == "-fno-pic" and unit.names(lambda mention: mention.name in OPTIONAL_NAMES)
            for unit in units
        )
        for name in self.libraries:
            inputs.insert(
                self.random.randint(0, len(inputs)), [name] if keeps_all else self.library_input(name)
            )
        options = ["-rpath-link=."]
        if "static" not in mode:
            options += self.bare_versions()
            options += self.some_options({"-E": 0.2, "--export-dynamic-symbol=[fd]2": 0.1})
            options += self.dynamic_list() if self.chance(0.1) else []
        fallback = "../fallback.a"
        if self.libraries and not needs_own_definitions(units) and self.chance(0.6):
            fallback = "libfallback.so"
            self.links.append(
                Link(fallback, "-nostdlib", [*self.bare_versions(), "--whole-archive", "../fallback.a"])
            )
        arguments = [*options, *clashes, "../runtime.o", *self.redirections(), *self.join(inputs), fallback]
        self.add_link("program", mode, units, arguments)


def inline_names(unit):
    return unit.names(lambda mention: mention.role == "inline")


def go_together(first, second, may_clash):
    strong = [unit.names(lambda mention: mention.is_strong) for unit in (first, second)]
    clashes = strong[0] & strong[1]
    # GNU ld forgets the visibility of a second definition; the gABI says that the strictest holds.
    restricted = second.names(lambda mention: mention.visibility != "default")
    restricted |= first.names(lambda mention: mention.visibility != "default")
    return not (clashes & restricted if may_clash else clashes)


def needs_own_definitions(units):
    return any(
        not mention.defines and (mention.visibility != "default" or mention.version)
        for unit in units
        for mention in unit.mentions
    )
