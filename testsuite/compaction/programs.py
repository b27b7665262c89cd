"""Generates small C and C++ programs whose units agree on most types, and differ in the rest."""

from random import Random

UNITS = 4
TYPES = 10
SCALARS = ["char", "short", "int", "unsigned long", "float", "double", "number", "enum colour"]


def member(chance: Random, owner: int, index: int) -> str:
    name = f"m{index}"
    other = chance.randrange(TYPES)
    choices = [
        f"{chance.choice(SCALARS)} {name};",
        f"{chance.choice(SCALARS)} {name}[{chance.randint(2, 4)}];",
        f"unsigned {name} : {chance.randint(1, 9)};",
        f"struct s{other} *{name};",
        f"const struct s{other} *{name};",
        f"int (*{name})(struct s{other} *);",
        f"union {{ int i; struct s{owner} *p; }} {name};",
    ]
    return chance.choice(choices)


def header(chance: Random) -> str:
    """The macro VARIANT changes two types, and with them all that lead to those."""
    lines = [
        "#if VARIANT == 1\ntypedef long number;\n#else\ntypedef int number;\n#endif",
        "enum colour { red = VARIANT == 2, green };",
        *(f"struct s{number};" for number in range(TYPES)),
    ]
    for number in range(TYPES):
        members = " ".join(member(chance, number, index) for index in range(chance.randint(1, 4)))
        lines.append(f"struct s{number} {{ {members} }};")
    lines.append("struct opaque;\n#if UNIT == 0\nstruct opaque { int id; struct opaque *next; };\n#endif")
    lines.append("struct holder { struct opaque *inner; int count; };")
    return "\n".join(lines) + "\n"


CLASSES = """
namespace outer { inline namespace v1 {
template <class T> struct box {
    typedef T item;
    struct part { T low, high; } parts;
    static int count;
    T get() const { return parts.low; }
    template <class F> int apply(F function) { return function(*this); }
};
template <class T> int box<T>::count;
struct base { virtual int size(); long tag; };
struct derived : private base {
    using base::tag;
    int size();
    int scale(int factor) { static int calls; return factor + calls++; }
};
} }
using outer::box;
namespace outer { using ::green; }
namespace { struct hidden { char bytes[UNIT + 1]; }; }
#if UNIT == 0
int outer::base::size() { return 1; }
#elif UNIT == 1
int outer::derived::size() { return 2; }
#endif
"""


def statement(chance: Random, index: int, is_cplusplus: bool) -> str:
    name = f"v{index}"
    choices = [
        f"static struct s{chance.randrange(TYPES)} {name}; sink(&{name});",
        f"struct s{chance.randrange(TYPES)} {name}; sink(&{name});",
        f"struct holder {name}; sink(&{name});",
        f"{chance.choice(SCALARS)} {name}[2]; sink({name});",
        f"struct local {{ {chance.choice(SCALARS)} x; }} {name}; sink(&{name});",
        f"int {name} = total * 3; total += halve(&{name}, total);",
        f"char {name}[(total & 7) + 1]; sink({name});",
    ]
    if is_cplusplus:
        item = chance.choice(["int", "char", "struct holder", "hidden"])
        choices += [
            f"box<{item}> {name}; sink(&{name}); {name}.get(); sink(&{name}.count);",
            f"box<{item}> {name}; total += {name}.apply([&](box<{item}> &b) {{ sink(&b); return total; }});",
            f"outer::derived {name}; sink(&{name}); total += {name}.scale(total);",
        ] * 2
    return f"    {{ {chance.choice(choices)} }}"


def unit_source(chance: Random, unit: int, is_cplusplus: bool, has_variants: bool) -> str:
    lines = [
        f"#define UNIT {unit}\n#define VARIANT {chance.choice([0, 0, 1, 2]) * has_variants}",
        '#include "types.h"',
        "void sink(void *);",
        "static inline int halve(int *from, double scale) { float part = scale; sink(0); return *from / 2; }",
        f"struct s{chance.randrange(TYPES)} live_data{unit}, dead_data{unit};",
        f"__thread int live_counter{unit}, dead_counter{unit};",
    ]
    for name in (f"dead{unit}", f"live{unit}", f"more{unit}"):
        lines.append(f"int {name}(int total)\n{{")
        lines += [statement(chance, index, is_cplusplus) for index in range(chance.randint(2, 5))]
        lines.append("    return total;\n}")
    lines.append(f"int run{unit}(int n)\n{{\n    sink(&live_data{unit});")
    lines.append(f"    return live{unit}(n) + more{unit}(live_counter{unit});\n}}")
    if unit == 0:
        lines.append("int dead_user(struct opaque *p) { return p->id; }")
    return "\n".join(lines) + "\n"


def generate(chance: Random, is_cplusplus: bool, has_variants: bool) -> dict[str, str]:
    """The program's files by name. It is linked, but never run."""
    suffix = "cc" if is_cplusplus else "c"
    files = {"types.h": header(chance) + (CLASSES if is_cplusplus else "")}
    for unit in range(UNITS):
        files[f"unit{unit}.{suffix}"] = unit_source(chance, unit, is_cplusplus, has_variants)
    declarations = "".join(f"int run{unit}(int);\n" for unit in range(UNITS))
    calls = " + ".join(f"run{unit}(count)" for unit in range(UNITS))
    files[f"main.{suffix}"] = (
        f"{declarations}void *volatile last;\nvoid sink(void *p) {{ last = p; }}\n"
        f"int main(int count, char **words) {{ return {calls}; }}\n"
    )
    return files
