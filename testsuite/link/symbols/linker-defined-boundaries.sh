# The symbols that mark the header and the ends of code and data enclose what they should.
compile main.c -fPIC <<'EOF'
#include <assert.h>
#include <string.h>
extern char __ehdr_start[], __executable_start[], etext[], _etext[], edata[], _edata[], __bss_start[];
extern char end[], _end[];
char filled = 1, zeroed[100];
static unsigned long at(const void *volatile address) { return (unsigned long)address; }
int main(void) {
    assert(memcmp(__ehdr_start, "\177ELF", 4) == 0);
    assert(at(__executable_start) <= at(main) && at(main) < at(etext) && at(etext) == at(_etext));
    assert(at(etext) <= at(&filled) && at(&filled) < at(edata) && at(edata) == at(_edata));
    assert(at(edata) <= at(__bss_start) && at(__bss_start) <= at(zeroed));
    assert(at(zeroed + 100) <= at(end) && at(end) == at(_end));
}
EOF
for mode in "${ALL_MODES[@]}"; do
    $CC $mode main.o -o prog
    run ./prog
done
