# A file that a script names, and that was found along -L, still matches that name after the compiler has run.
only_on x86_64
mkdir objects
compile native.c <<<'int native = 5;'
mv native.o objects
compile start.c -O2 -flto <<<'extern int native; void _start(void) { native++; }'
cat >script.ld <<'END'
ENTRY(_start)
INPUT(native.o)
SECTIONS {
    .text 0x10000 : { *(.text*) }
    .special 0x20000 : { native.o(.data) }
    .data 0x30000 : { *(.data) }
}
END
$CC -flto -nostdlib -static start.o -Lobjects -T script.ld -o prog
expect_that "$(symbol_address prog native) == 0x20000"
