# Incremental links. The arguments are the compiler's.

# expect_update ARGUMENT...: the link patches the old output.
expect_update() {
    expect_match '^incremental: updated' $CXX "$@" -Wl,--incremental,--stats
}

# expect_full_link REASON ARGUMENT...: it does not, and says why.
expect_full_link() {
    expect_match "^incremental: full link: .*$1" $CXX "${@:2}" -Wl,--incremental,--stats
}

# entry_of OUTPUT: the directory that holds its state.
entry_of() {
    echo .gild/"$1".*.gild
}

# value_object NUMBER: value.o defines value(), which returns the number.
value_object() {
    compile value.c -fPIC <<<"int value(void) { return $1; }"
}

# main.o prints value(), and with an argument prints it again after a line of input.
printing_main() {
    compile main.c -fPIC <<'EOF'
#include <stdio.h>
int value(void);
int main(int count, char **arguments) {
    printf("%d\n", value());
    fflush(stdout);
    if (count > 1 && getchar())
        printf("%d\n", value());
}
EOF
}
