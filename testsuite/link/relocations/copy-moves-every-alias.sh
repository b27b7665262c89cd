# When a program copies a library's variable, every name of that variable moves to the copy, including
# the names the program never mentions.
shared_library liblevel.so <<'EOF'
int inner_level = 3;
extern int level __attribute__((weak, alias("inner_level")));
void raise_level(void) { inner_level += 10; }
int read_level(void) { return inner_level; }
EOF
cat >main.c <<'EOF'
#include <stdio.h>
#include <stdlib.h>
extern int level;
extern char **environ;
void raise_level(void);
int read_level(void);
int main(void) {
    static char *mine[] = { "SHADE=teal", 0 };
    environ = mine;
    raise_level();
    int seen = level;
    level = 50;
    printf("%d %d %s\n", seen, read_level(), getenv("SHADE"));
}
EOF
for mode in "${DYNAMIC_MODES[@]}"; do
    $CC $mode main.c ./liblevel.so -o prog
    expect_output "13 50 teal" run ./prog
done
