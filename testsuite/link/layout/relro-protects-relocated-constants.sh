# Once relocated, constant pointers cannot be written, unless -z norelro is given. Ordinary data can.
compile main.c -fPIC <<'EOF'
#include <signal.h>
#include <unistd.h>
int variable = 1;
int *const pointer = &variable;
static void refused(int signal) { _exit(variable); }
int main(void) {
    variable = 22;
    signal(SIGSEGV, refused);
    int **volatile place = (int **)&pointer;
    *place = 0;
    return 0;
}
EOF
for mode in "${ALL_MODES[@]}"; do
    $CC $mode main.o -o prog
    expect_status 22 run ./prog
done
$CC main.o -Wl,-z,norelro -o open
expect_no_match GNU_RELRO $READELF -l open
run ./open
