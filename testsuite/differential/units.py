"""Chooses the translation units of a program: how each is compiled, and what it says about each symbol."""

from dataclasses import dataclass, field

UNIT_COUNT = 12

# The first letter of a symbol's name tells its kind.
FUNCTION, IFUNC, VERSIONED, INLINE, DATA, CONSTANT, THREAD = "fivcdkt"

# These have only weak references, and no fallback.
OPTIONAL_NAMES = ["f9", "d9"]


@dataclass
class Mention:
    name: str
    role: str  # reference, weak reference, strong, weak, common, inline or ifunc
    visibility: str = "default"
    uses: list[str] = field(default_factory=list)  # value, address, table, constant table or dead
    version: str = ""
    tls_model: str = ""
    alias: bool = False  # The definition is also that of NAME_alias, and the reference is to that name.
    zeroed: bool = False
    alignment: int = 8
    length: int = 1

    @property
    def kind(self):
        return self.name[0]

    @property
    def is_variable(self):
        return self.kind in (DATA, CONSTANT, THREAD)

    @property
    def defines(self):
        return "reference" not in self.role

    @property
    def is_strong(self):
        return self.role in ("strong", "ifunc")

    def __str__(self):
        words = [self.role, self.visibility, self.version, self.tls_model, "alias" if self.alias else ""]
        return " ".join(word for word in words if word) + f" ({', '.join(self.uses)})"


@dataclass
class Unit:
    name: str
    model: str = "-fPIC"
    flags: list[str] = field(default_factory=list)
    is_cxx: bool = False
    compiler: tuple[str, ...] = ()  # If it is not the toolchain's.
    mentions: list[Mention] = field(default_factory=list)

    @property
    def object(self):
        return f"../{self.name}.o"

    @property
    def is_pic(self):
        return self.model in ("-fPIC", "-fpic")

    @property
    def has_large_commons(self):
        return "-mcmodel=medium" in self.flags and bool(self.names(lambda mention: mention.role == "common"))

    def names(self, condition):
        return {mention.name for mention in self.mentions if condition(mention)}


@dataclass
class Program:
    names: list[str]
    units: list[Unit]
    fallbacks: list[Unit]  # They define every name, so that most links succeed.

    @property
    def has_versions(self):
        return any(name[0] == VERSIONED for name in self.names)


def chance(random, probability):
    return random.random() < probability


def weighted(random, weights):
    return random.choices(list(weights), list(weights.values()))[0]


def choose_flags(random, toolchain):
    odds = {"-ffunction-sections": 0.6, "-fdata-sections": 0.5, "-g": 0.1}
    if toolchain.is_x86:
        odds |= {"-fno-plt": 0.25, "-mtls-dialect=gnu2": 0.35, "-fcf-protection": 0.2}
        odds |= {"-Wa,-mrelax-relocations=no": 0.1}
    if toolchain.target == "aarch64":
        odds |= {"-fno-plt": 0.25, "-mtls-dialect=trad": 0.35, "-mbranch-protection=standard": 0.2}
        odds |= {"-mcmodel=tiny": 0.15}
    if toolchain.target == "riscv64":
        odds |= {"-fno-plt": 0.2, "-mno-relax": 0.15, "-mexplicit-relocs": 0.3, "-march=rv64g": 0.15}
        odds |= {"-mcmodel=medany": 0.3, "-falign-functions=16": 0.2, "-fasynchronous-unwind-tables": 1}
    if toolchain.target == "armhf":
        odds |= {
            "-marm": 0.4,
            "-mtls-dialect=gnu2": 0.35,
            "-mlong-calls": 0.1,
            "-funwind-tables": 1,
            "-mtp=cp15": 1,
        }
    flags = [flag for flag, probability in odds.items() if chance(random, probability)]
    # GNU ld knows the call of __tls_get_addr through the GOT only by its relaxable relocation.
    if "-fno-plt" in flags and "-Wa,-mrelax-relocations=no" in flags:
        flags.remove("-fno-plt")
    if toolchain.target == "x86_64" and chance(random, 0.15):
        flags += random.choice([["-mcmodel=medium", "-mlarge-data-threshold=16"], ["-mcmodel=large"]])
        # GCC 12 cannot compile these in the large model.
        flags = [flag for flag in flags if flag not in ("-mtls-dialect=gnu2", "-fno-plt")]
    if toolchain.target == "sparc64":
        flags.append(random.choice(["-mcmodel=medlow", "-mcmodel=medmid", "-mcmodel=medany"]))
    return [weighted(random, {"-O0": 1, "-O1": 3}), *flags]


def choose_role(random, unit, name):
    kind = name[0]
    if kind == INLINE:
        return "inline" if unit.is_cxx else weighted(random, {"reference": 8, "weak": 1, "strong": 1})
    if name in OPTIONAL_NAMES:
        return weighted(random, {"weak reference": 3, "strong": 1})
    roles = {"reference": 10, "weak reference": 2, "strong": 3, "weak": 3}
    if name in ("d2", "d3") and not (unit.is_cxx and unit.compiler):
        roles["common"] = 7
    if kind == VERSIONED:
        roles |= {"strong": 8, "weak": 1}
    if kind == THREAD:
        del roles["weak reference"]  # No ABI says what the address of a missing TLS variable is.
    if kind == IFUNC and not unit.is_cxx and not unit.compiler:
        roles["ifunc"] = 8
    return weighted(random, roles)


def choose_tls_model(random, unit, mention):
    models = ["", "global-dynamic", "initial-exec"]
    if mention.visibility == "hidden":
        models.append("local-dynamic")
    if mention.defines and not unit.is_pic:
        models.append("local-exec")
    model = random.choice(models)
    # GCC 12 cannot compile the dynamic models in large, fixed code.
    return "" if unit.model == "-fno-pic" and "-mcmodel=large" in unit.flags and "dynamic" in model else model


def choose_mention(random, unit, name):
    mention = Mention(name, choose_role(random, unit, name))
    odds = {"value": 0.8, "address": 0.5, "table": 0.25, "constant table": 0.15, "dead": 0.15}
    mention.uses = [use for use, probability in odds.items() if chance(random, probability)] or ["dead"]
    if mention.kind == THREAD:
        mention.uses = [use for use in mention.uses if "table" not in use] or ["value"]
    if mention.kind == VERSIONED:
        # GNU ld loops for ever if a weak name@@V2 follows a library's, and keeps both name and name@@V2.
        defined = ["@V1", "@@V2", "@@V2"] if mention.is_strong else ["@V1"]
        versions = defined if mention.defines else ["", "", "", "@V1", "@V2"]
        # It refuses a weak reference to a version that nothing defines.
        mention.version = "" if mention.role == "weak reference" else random.choice(versions)
    elif mention.defines:
        mention.visibility = weighted(random, {"default": 8, "hidden": 1, "protected": 1})
    # In GNU ld a weak hidden reference turns strong if a library defines the name.
    elif mention.role == "reference":
        mention.visibility = weighted(random, {"default": 40, "hidden": 1})
    if mention.kind == THREAD:
        mention.tls_model = choose_tls_model(random, unit, mention)
    # GNU ld copies two weak names of one variable separately, which splits the variable.
    if (
        mention.kind in (FUNCTION, DATA)
        and mention.role not in ("weak", "common")
        and name not in OPTIONAL_NAMES
    ):
        mention.alias = chance(random, 0.15)
    mention.zeroed = mention.role == "common" or (mention.kind != CONSTANT and chance(random, 0.2))
    mention.alignment = random.choice([8, 8, 16, 64, 256])
    mention.length = random.choice([1, 2, 5]) if mention.role == "common" else 1
    return mention


def choose_unit(random, toolchain, name, symbol_names):
    model = weighted(random, {"-fPIC": 6, "-fpic": 2, "-fPIE": 2, "-fno-pic": 2})
    unit = Unit(name, model, choose_flags(random, toolchain), is_cxx=chance(random, 0.25))
    # clang writes address-significance tables, which let --icf=safe fold more.
    if not toolchain.is_sparc and chance(random, 0.15):
        unit.compiler = ("clang", f"--target={toolchain.triplet}")
        # On i386 its -fno-plt calls have the relocation that GNU ld does not know in TLS sequences.
        unwanted = ("-m", "-fno-plt") if toolchain.target == "i386" else "-m"
        unit.flags = [flag for flag in unit.flags if not flag.startswith(unwanted) or flag == "-mtp=cp15"]
    # GNU ld cannot reach an IFUNC from the larger code models.
    if {"-mcmodel=large", "-mcmodel=medmid", "-mcmodel=medany"} & set(unit.flags):
        symbol_names = [name for name in symbol_names if name[0] != IFUNC]
    unit.mentions = [choose_mention(random, unit, name) for name in symbol_names if chance(random, 0.35)]
    # RISC-V's loader drops the addend of a pointer to an undefined weak symbol, and tables have one.
    for mention in unit.mentions:
        if toolchain.target == "riscv64" and mention.name in OPTIONAL_NAMES:
            mention.uses = [use for use in mention.uses if "table" not in use] or ["value"]
    # GNU ld for SPARC does not make a PLT entry the official address of a weakly referenced function.
    if toolchain.is_sparc and model == "-fno-pic":
        unit.mentions = [
            mention for mention in unit.mentions if mention.is_variable or mention.role != "weak reference"
        ]
    return unit


def make_fallbacks(names):
    flags = ["-O1", "-ffunction-sections", "-fdata-sections"]
    weak = Unit("fallback", flags=flags)
    fallbacks = [weak]
    for name in names:
        weak.mentions.append(Mention(name, "weak", version="@V1" if name[0] == VERSIONED else ""))
        if name[0] in (FUNCTION, DATA):
            weak.mentions.append(Mention(f"{name}_alias", "weak"))
        if name[0] == VERSIONED:
            mentions = [Mention(name, "strong", version="@@V2")]
            fallbacks.append(Unit(f"fallback_{name}", flags=flags, mentions=mentions))
    return fallbacks


def choose_program(random, toolchain):
    counts = {FUNCTION: 4, INLINE: 2, DATA: 4, CONSTANT: 1, THREAD: 3}
    counts |= {IFUNC: random.choice([0, 1]), VERSIONED: random.choice([0, 0, 2])}
    names = [f"{kind}{number}" for kind, count in counts.items() for number in range(count)]
    fallbacks = make_fallbacks(names)
    names += OPTIONAL_NAMES
    units = [choose_unit(random, toolchain, f"u{number}", names) for number in range(UNIT_COUNT)]
    return Program(names, units, fallbacks)
