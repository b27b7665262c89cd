# A script among the inputs adds its sections after the default layout, in every kind of output. No code becomes
# writable, and RELRO stays.
cat >table.ld <<'END'
SECTIONS { .hooks : { hooks_begin = .; KEEP(*(SORT(.hook.*))) hooks_end = .; } }
END
cat >more.ld <<'END'
SECTIONS {
  .constants : { *(.constant) }
  .text : { *(.code) }
  .stack : { . += 0x100; }
  . = ALIGN(8);
  extra_begin = .;
  .data : { *(.extra) }
  /DISCARD/ : { *(.unwanted) }
}
END
compile table.c -fPIC <<'END'
__attribute__((used, section(".hook.2"))) static int second = 2;
__attribute__((used, section(".hook.1"))) static int first = 1;
__attribute__((used, section(".unwanted"))) static int unwanted = 9;
__attribute__((section(".extra"))) int extra = 3;
__attribute__((section(".constant"))) const int constant = 4;
extern int hooks_begin[], hooks_end[], extra_begin[];
__attribute__((section(".code"))) int append(int number, int digit) { return number * 10 + digit; }
int digits(void)
{
    int number = 0;
    for (int *hook = hooks_begin; hook < hooks_end; hook++)
        number = append(number, *hook);
    ++*(volatile int *)&extra;
    return number * 100 + *(volatile int *)extra_begin * 10 + *(const volatile int *)&constant;
}
END
compile main.c -fPIC <<<'int printf(const char *, ...), digits(void); int main(void) { printf("%d\n", digits()); }'
check_file() {
    expect_match GNU_RELRO $READELF -lW "$1"
    expect_no_match unwanted $READELF -SW "$1"
    expect_that "$(section_address "$1" .hooks) > $(section_address "$1" .bss)"
    # SPARC's PLT is writable code.
    on sparc64 sparc32 || expect_no_match 'LOAD.*RWE' $READELF -lW "$1"
}
unlike_gnu_ld "it puts code and variables of such scripts into one segment"
for mode in "${ALL_MODES[@]}"; do
    for flags in -Wl,-z,separate-code -Wl,-z,noseparate-code,--gc-sections; do
        $CC $mode -Wl,-z,relro,--fatal-warnings $flags main.o table.ld table.o more.ld -o prog
        expect_output 1244 run ./prog
        check_file prog
        expect_that "$(symbol_address prog append) > $(section_address prog .bss)"
    done
done

$CC -shared -Wl,-z,relro table.o table.ld more.ld -o libtable.so
check_file libtable.so
$CC main.o ./libtable.so -o prog
expect_output 1244 run ./prog

$LD -r table.o table.ld -o partial.o
expect_equal 8 "$(($(section_size partial.o .hooks)))"
$CC main.o partial.o more.ld -o prog
expect_output 1244 run ./prog
