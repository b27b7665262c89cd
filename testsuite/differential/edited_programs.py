"""A generated C++ program that can be edited, as a programmer would: a few modules change at a time."""

from dataclasses import dataclass, field

MODULES = 6
PRELUDE = """\
extern "C" {
int printf(const char *, ...), snprintf(char *, __SIZE_TYPE__, const char *, ...), fileno(void *);
int atoi(const char *), toupper(int), tolower(int), ffs(int), isalpha(int);
long strtol(const char *, char **, int), labs(long);
char *strchr(const char *, int), *strrchr(const char *, int);
__SIZE_TYPE__ strlen(const char *), strspn(const char *, const char *);
extern void *stdin, *stderr;
extern int optind;
double cbrt(double);
int extra();
extern const unsigned __start_entries[] __attribute__((weak)), __stop_entries[] __attribute__((weak));
}
typedef unsigned function(unsigned);
static inline unsigned hash(const char *text) { return *text ? *text + 31 * hash(text + 1) : 0; }
template <int N>
__attribute__((noinline)) unsigned counted(unsigned x) { static unsigned n; return x + N * ++n; }
template <int N> struct shape { virtual unsigned sides() { return N; } };
struct guard { unsigned &x; ~guard() { x += 3; } };
"""
LIBRARY_CALLS = [
    'atoi("42")',
    "toupper(x % 128)",
    "tolower(x % 128)",
    "ffs(x)",
    "!isalpha(x % 128)",
    'strtol("7f", 0, 16)',
    "labs(x % 9)",
    '*strchr("abc", 98)',
    '*strrchr("abc", 99)',
    'strlen("abcd" + x % 3)',
    'strspn("aab", "a")',
    'snprintf(0, 0, "%u", x)',
    "fileno(stdin)",
    "fileno(stderr)",
    "optind",
    "extra()",
]


@dataclass
class Statement:
    text: str
    names: tuple = ()


@dataclass
class Function:
    module: int
    attributes: str
    body: list = field(default_factory=list)


@dataclass
class Variable:
    module: int
    storage: str
    length: int
    value: int


class Program:
    def __init__(self, random, has_ifuncs):
        self.random = random
        self.has_ifuncs = has_ifuncs
        self.serial = 0
        self.functions = {}
        self.variables = {}
        # By name and module. A module may define a hook weakly, or strongly if no other does.
        self.hooks = {}
        self.constructors = {module: 0 for module in range(MODULES) if random.random() < 0.25}
        self.entries = {module: 1 for module in range(MODULES) if random.random() < 0.25}
        self.debug_types = {}
        self.versioned_module = random.choice([None, None, self.any_module()])
        for module in range(MODULES):
            self.add_variable(module)
            self.add_function(module)
            self.add_function(module)
        for function in self.functions.values():
            function.body = self.choose_body()
        self.roots = [name for name, function in self.functions.items() if function.module == 0]

    def new_name(self, letter):
        self.serial += 1
        return f"{letter}{self.serial}"

    def choose_statement(self):
        random = self.random
        function, variable = random.choice(list(self.functions)), random.choice(list(self.variables))
        number, hook = random.randrange(1, 6), f"hook{random.randrange(2)}"
        cases = " ".join(f"case {i}: x = x * {i + 3} + d; break;" for i in range(6))
        choices = [
            (8, Statement(f"x += {function}(d - 1);", (function,))),
            (3, Statement(f"static function *volatile p = {function}; x += p(d - 1);", (function,))),
            (2, Statement(f"static function *volatile p = {function}; x += p == {function};", (function,))),
            (
                2,
                Statement(
                    f"try {{ guard g{{x}}; x += {function}(d - 1); }} catch (unsigned e) {{ x ^= e; }}",
                    (function,),
                ),
            ),
            (1, Statement(f"if (x % 7 == {number}) throw x;")),
            (4, Statement(f"x += {variable}[0]++;", (variable,))),
            (2, Statement(f"x += counted<{number}>(x);")),
            (1, Statement(f"shape<{number}> s, *volatile p = &s; x += p->sides();")),
            (3, Statement(f"x += {random.choice(LIBRARY_CALLS)};")),
            (0.3, Statement("x += cbrt(x % 2 * 8.0);")),
            (2, Statement(f'const char *volatile s = "text {random.randrange(9)}"; x += hash(s);')),
            (1, Statement(f"volatile double v = {number}.5; x += v * 2.25;")),
            (1, Statement(f"static __thread unsigned t = {number}; x += t++;")),
            (1, Statement(f"switch (x % 7) {{ {cases} }}")),
            (2, Statement("volatile unsigned v = x; " + "v = v * 3 + 1; " * random.randrange(40) + "x = v;")),
            (1, Statement(f"x += {hook} ? {hook}(d) : 1;")),
        ]
        return random.choices([statement for _, statement in choices], [weight for weight, _ in choices])[0]

    def choose_body(self):
        return [self.choose_statement() for _ in range(self.random.randrange(1, 6))]

    def any_module(self):
        return self.random.randrange(MODULES)

    def any_function(self):
        return self.random.choice(list(self.functions.values()))

    def add_variable(self, module=None):
        storage = self.random.choice(["", "", "__thread"])
        module = self.any_module() if module is None else module
        self.variables[self.new_name("v")] = Variable(module, storage, 1, self.random.randrange(3))

    def add_function(self, module):
        kinds = ["noipa"] * 5 + ["weak", "cold, noipa"] + ["ifunc"] * self.has_ifuncs
        name = self.new_name("f")
        self.functions[name] = Function(module, self.random.choice(kinds))
        return name

    def rewrite_function(self):
        self.any_function().body = self.choose_body()

    def grow_function(self):
        self.any_function().body.insert(0, self.choose_statement())

    def add_and_call_function(self):
        caller = self.any_function()
        name = self.add_function(self.random.choice([caller.module, self.any_module()]))
        self.functions[name].body = self.choose_body()
        if self.random.random() < 0.8:
            caller.body.append(Statement(f"x += {name}(d - 1);", (name,)))

    def remove_function(self):
        name = self.random.choice([name for name in self.functions if name not in self.roots])
        if len(self.functions) > MODULES:
            del self.functions[name]
            for function in self.functions.values():
                function.body = [statement for statement in function.body if name not in statement.names]

    def move_function(self):
        self.any_function().module = self.any_module()

    def change_variable(self):
        variable = self.random.choice(list(self.variables.values()))
        variable.length, variable.value = self.random.choice([1, 2, 5, 9]), self.random.randrange(3)

    def toggle_hook(self):
        key = (f"hook{self.random.randrange(2)}", self.any_module())
        has_strong = any(name == key[0] and not kind for (name, _), kind in self.hooks.items())
        if self.hooks.pop(key, None) is None:
            self.hooks[key] = "weak" if has_strong or self.random.random() < 0.7 else ""

    def change_constructor(self):
        module = self.random.choice([*self.constructors, self.any_module()])
        self.constructors[module] = self.random.randrange(100)

    def remove_constructor(self):
        self.constructors.pop(self.random.choice([*self.constructors, None]), None)

    def change_entries(self):
        self.entries[self.any_module()] = self.random.randrange(4)

    def change_debug_information(self):
        self.debug_types[self.any_module()] = self.random.choice([1, 30, 1000])

    def edit(self):
        edits = {
            self.rewrite_function: 5,
            self.grow_function: 5,
            self.add_and_call_function: 3,
            self.remove_function: 2,
            self.move_function: 1,
            self.change_variable: 2,
            self.add_variable: 1,
            self.toggle_hook: 1.5,
            self.change_constructor: 1,
            self.remove_constructor: 0.5,
            self.change_entries: 1,
            self.change_debug_information: 1,
        }
        edit = self.random.choices(list(edits), list(edits.values()))[0]
        edit()
        return edit.__name__

    def declarations(self, names):
        for name in sorted(names):
            if name in self.variables:
                yield f"extern {self.variables[name].storage} unsigned {name}[];"
            else:
                yield f"function {name};"

    def definition(self, name, function):
        statements = "".join(f"    {{ {statement.text} }}\n" for statement in function.body)
        start = f"(unsigned d) {{\n    unsigned x = {name[1:]};\n    if (!d) return x;\n"
        body = f"{start}{statements}    return x;\n}}"
        if function.attributes != "ifunc":
            return f"__attribute__(({function.attributes})) unsigned {name}{body}"
        return (
            f"static unsigned chosen_{name}{body}\n"
            f"static function *choose_{name}() {{ return chosen_{name}; }}\n"
            f'unsigned {name}(unsigned) __attribute__((ifunc("choose_{name}")));'
        )

    def source(self, module):
        functions = {name: function for name, function in self.functions.items() if function.module == module}
        used = {
            name for function in functions.values() for statement in function.body for name in statement.names
        }
        lines = list(self.declarations(used | set(self.roots if module == 0 else ())))
        for hook in ("hook0", "hook1"):
            kind = self.hooks.get((hook, module))
            ending = ";" if kind is None else f" {{ return d + {module}; }}"
            lines.append(
                f"__attribute__(({'weak' if kind is None else kind})) unsigned {hook}(unsigned d){ending}"
            )
        for name, variable in self.variables.items():
            if variable.module == module:
                lines.append(
                    f"{variable.storage} unsigned {name}[{variable.length}] = {{ {variable.value} }};"
                )
        lines += [self.definition(name, function) for name, function in functions.items()]
        if module in self.constructors:
            message = f"module {module}: {self.constructors[module]}"
            lines.append(f'__attribute__((constructor)) static void start() {{ printf("{message}\\n"); }}')
        for i in range(self.entries.get(module, 0)):
            lines.append(
                f'__attribute__((used, section("entries"))) static const unsigned e{i} = {module}{i};'
            )
        if count := self.debug_types.get(module):
            fields = " ".join(f"char field_{module}_{i};" for i in range(count))
            lines.append(f"struct record{module} {{ {fields} }} *last_record{module};")
        if module == self.versioned_module:
            lines.append('int old_way() { return 1; } asm(".symver old_way, way@OLD");')
            lines.append('int new_way() { return 2; } asm(".symver new_way, way@@NEW");')
        if module == 0:
            entries = 'for (auto e = __start_entries; e != __stop_entries; e++) printf("entry %u\\n", *e);'
            calls = "".join(
                f'try {{ printf("%u\\n", {name}(d)); }} catch (unsigned e) {{ printf("threw %u\\n", e); }}\n'
                for name in self.roots
            )
            lines.append(f"void report() {{ {entries} for (unsigned d = 1; d < 7; d++) {{\n{calls}}} }}")
        return PRELUDE + 'extern "C" {\n' + "\n".join(lines) + "\n}\n"
