# An alias of an IFUNC or of a thread-local variable is one too, also by way of DEFINED or of a later alias.
compile main.c -fPIC <<'EOF'
static int seven(void) { return 7; }
static void *resolve(void) { return seven; }
int function(void) __attribute__((ifunc("resolve")));
__thread int before = 1, variable = 20;
int forward(void), chosen(void);
extern __thread int forward_variable;
int main(void) { return function() + forward() + chosen() + forward_variable; }
EOF
cat >aliases.ld <<'EOF'
forward = step;
step = function;
chosen = DEFINED(absent) ? absent : function;
function = DEFINED(function) ? function : 0;
forward_variable = step_variable;
step_variable = variable;
EOF
$CC main.o aliases.ld -o prog
expect_status 41 run ./prog
