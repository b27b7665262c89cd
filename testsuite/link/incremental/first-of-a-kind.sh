# The first section of a kind needs no full link.
gild_only
compile main.cc -g -fPIC <<'END'
#include <cstdio>
#include <cstdlib>
int value();
int main() { std::printf("%d\n", value()); delete new int; }
END
compile value.cc -g -fPIC <<<'int value() { return 1; }'
expect_full_link '' main.o value.o -o prog
compile value.cc -g3 -O2 -fPIC <<'END'
thread_local int set = 2, zero;
template <class T> T twice(T x) { return x + x; }
__attribute__((section("code"), noinline)) int one() { return zero + 1; }
__attribute__((section("constants"), used)) const int constant = 10;
__attribute__((section("entries"), used)) static int entries[] = { 1, 2, 3 };
extern int __start_entries[], __stop_entries[];
static int early;
__attribute__((section(".preinit_array"), used)) static void (*first)() = [] { early = 100; };
int value() {
    try { throw twice(set) + one(); } catch (int thrown) { return thrown + early + 10 * (__stop_entries - __start_entries); }
}
END
expect_update main.o value.o -o prog
expect_output 135 run ./prog
expect_no_match 'Warning|Error' $READELF -aW --debug-dump=macro prog
$STRIP prog -o stripped
expect_output 135 run ./stripped

# A library gets its first relocation, PLT entry, versioned import and constructor.
value_object 1
printing_main
for binding in lazy now; do
    link=(-shared -nostartfiles value.o "-Wl,--no-as-needed,-z,$binding" -o libvalue.so)
    # SPARC's PLT is writable code, which a library has no segment for until it has one entry.
    if on sparc32 sparc64; then
        compile value.c -fPIC <<<'int other(void) { return 1; } int value(void) { return other(); }'
    else
        value_object 1
    fi
    $CXX "${link[@]}" -Wl,--incremental-full
    $CC main.o ./libvalue.so -o user
    compile value.c -fPIC <<<'#include <stdlib.h>
        static const char *text = "1";
        __attribute__((constructor)) static void set(void) { text = "42"; }
        int value(void) { return atoi(text); }'
    expect_update "${link[@]}"
    expect_output 42 run ./user
    expect_match 'atoi@GLIBC' $READELF -W --dyn-syms libvalue.so
    expect_no_match 'Warning|Error' $READELF -aW --debug-dump=frames libvalue.so
    value_object 3
    expect_update "${link[@]}"
    expect_output 3 run ./user
done

# An empty section leaves no record, so its labels could not follow a new output section.
compile marker.s <<<'.section table, "aw", @progbits; .globl begin; begin:; .section .note.GNU-stack'
value_object 1
$CXX main.o marker.o value.o -o prog -Wl,--incremental-full
compile value.c -fPIC <<<'extern int begin[]; int entry __attribute__((section("table"))) = 7; int value(void) { return *begin; }'
expect_full_link 'has no table yet' main.o marker.o value.o -o prog
expect_output 7 run ./prog
