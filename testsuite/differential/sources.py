"""Writes a unit as C or C++. A definition holds its unit's name, and a use prints what it finds."""

from units import CONSTANT, DATA, THREAD, chance

PRELUDE = """\
#ifdef __clang__
#define noipa noinline, optnone
#endif
struct cell { const char *owner; int count; };
typedef const char *function(void);
void enlist(void (*)(void)), say(const char *, const char *, int), see(const char *, const void *);
"""

# What --wrap=f0 and --defsym refer to.
EXTRAS = """\
function __real_f0;
const char *__wrap_f0(void) { say("wrapper f0", __real_f0(), 0); return "wrapper"; }
const char *spare_function(void) { return "spare"; }
struct cell spare_data[2] = { { "spare" }, { "second spare" } };
"""

STRINGS = ["", "g", "ing", "string", "merged string", "another merged string", "merged"]


def name_in_source(mention):
    if mention.version:
        return f"{mention.name}_{mention.version.strip('@')}"
    return f"{mention.name}_alias" if mention.alias and not mention.defines else mention.name


def attributes(mention):
    words = []
    if "weak" in mention.role:
        words.append("weak")
    if mention.role == "common":
        words.append("common")
    if mention.visibility != "default":
        words.append(f'visibility("{mention.visibility}")')
    if mention.tls_model:
        words.append(f'tls_model("{mention.tls_model}")')
    if mention.defines and mention.role != "ifunc":
        words.append(f"aligned({mention.alignment})" if mention.is_variable else "noipa")
    return f"__attribute__(({', '.join(words)}))"


def declare_variable(unit, mention):
    qualifier = {DATA: "", CONSTANT: "const ", THREAD: "__thread "}[mention.kind]
    declaration = f"{qualifier}struct cell {name_in_source(mention)}[{mention.length}] {attributes(mention)}"
    if not mention.defines:
        return f"extern {declaration};"
    if mention.zeroed:
        return f"{declaration};"
    linkage = "extern " if unit.is_cxx else ""
    return f'{linkage}{declaration} = {{ {{ "{unit.name}" }} }};'


def declare_function(unit, mention):
    name = name_in_source(mention)
    head = f"{attributes(mention)} const char *{name}(void)"
    if not mention.defines:
        return f"{head};"
    if mention.role == "ifunc":
        return (
            f'static const char *{name}_chosen(void) {{ return "{unit.name} ifunc"; }}\n'
            f"static function *{name}_resolver(void) {{ return {name}_chosen; }}\n"
            f'{head} __attribute__((ifunc("{name}_resolver")));'
        )
    if mention.role == "inline":
        body = f'static int calls; say("{unit.name} {name} static", "", ++calls); return "{unit.name}";'
        return f"inline {head} {{ {body} }}"
    return f'{head} {{ return "{unit.name}{mention.version}"; }}'


def declare(unit, mention):
    name = name_in_source(mention)
    lines = [declare_variable(unit, mention) if mention.is_variable else declare_function(unit, mention)]
    if mention.version:
        lines.append(f'__asm__(".symver {name}, {mention.name}{mention.version}");')
    if mention.alias and mention.defines:
        lines.append(f'extern __typeof__({name}) {name}_alias __attribute__((weak, alias("{name}")));')
    return lines


def use_value(mention, label, place):
    if not mention.is_variable:
        return f'say("{label}", ((function *){place})(), 0);'
    cell = f"((volatile struct cell *){place})"
    return f'say("{label}", {cell}->owner, {"" if mention.kind == CONSTANT else "++"}{cell}->count);'


def use(unit, mention, how):
    """Returns what goes at file scope, and a statement."""
    name = name_in_source(mention)
    label = f"{unit.name} {mention.name} {how}"
    guard = f"if ({name}) " if mention.role == "weak reference" else ""
    if how == "value":
        return "", guard + use_value(mention, label, name)
    if how == "address":
        return "", f'see("{label}", (const void *){name});'
    if how == "dead":
        head = f'__attribute__((visibility("hidden"))) void {unit.name}_dead_{name}(void)'
        return f"{head} {{ {guard}{use_value(mention, label, name)} }}", ""
    table = f"{name}_{how.replace(' ', '_')}"
    addend = 3 if mention.is_variable else 0
    entry = f"opaque(*(const char *const *)opaque(&{table}) - {addend})"
    qualifier = "const " if "constant" in how else ""
    return (
        f"static const void *{qualifier}{table} = (const char *){name} + {addend};",
        f'see("{label}", {entry}); if ({entry}) {use_value(mention, label, entry)}',
    )


def private_parts(random, unit):
    """Yields file-scope text and statements for what involves no global symbol."""
    name = unit.name
    for text in random.sample(STRINGS, 2):
        offset = random.randint(0, len(text))
        yield "", f'say("{name} string", "{text}" + {offset}, ((const int *)opaque(L"{text}"))[{offset}]);'
    yield (
        f'static const char *text = "{random.choice(STRINGS[2:])}" + 2; static volatile double factor = 4;',
        f'say("{name} text", *(const char **)opaque(&text), factor * {random.choice([1.25, 7.75, 9.5])});',
    )
    # The same bytes in every unit, which only their relocations tell apart.
    yield (
        f'__attribute__((noipa)) static const char *inner(void) {{ return "{name}"; }}\n'
        "__attribute__((noipa)) static const char *outer(void) { return inner(); }\n"
        "__attribute__((noipa)) static int same(void) { return 7; }",
        f'say("{name} twins", outer(), same());',
    )
    if chance(random, 0.3):
        yield "", f'see("{name} same", (const void *)same);'
    if chance(random, 0.5):
        alignment = random.choice([4, 32, 128])
        yield (
            f"static __thread int first = {random.randint(1, 99)};\n"
            f"static __thread int second __attribute__((aligned({alignment})));",
            f'say("{name} own TLS", "", ++first + ++second + (long)opaque(&second) % {alignment} * 1000);',
        )
    if chance(random, 0.4):
        yield (
            f'static const char *item __attribute__((used, section("items"))) = "{name}";\n'
            "extern const char *__start_items[], *__stop_items[];",
            f'for (const char **at = __start_items; at < __stop_items; at++) say("{name} item", *at, 0);',
        )


def hook(random, unit, kind, statement):
    # clang does not pad short numbers, and GNU ld orders equal priorities by their spelling.
    priority = random.choice(["", "", "(65534)", *([] if unit.compiler else ["(101)", "(200)", "(1000)"])])
    body = f'say("{unit.name} {kind}", "", 0); {statement}'
    return f"__attribute__(({kind}{priority})) static void {kind}(void) {{ {body} }}"


def write_unit(random, unit):
    lines = [PRELUDE, "__attribute__((noipa)) static const void *opaque(const void *at) { return at; }"]
    for mention in unit.mentions:
        lines += declare(unit, mention)
    parts = [use(unit, mention, how) for mention in unit.mentions for how in mention.uses]
    parts += private_parts(random, unit)
    lines += [outside for outside, _ in parts if outside]
    lines += ["static void probe(void) {", *(f"    {statement}" for _, statement in parts if statement), "}"]
    lines += [hook(random, unit, "constructor", "enlist(probe);"), hook(random, unit, "destructor", "")]
    lines.append(f"char {unit.name}_anchor;")
    return "\n".join(['extern "C" {', *lines, "}\n"] if unit.is_cxx else [*lines, ""])
