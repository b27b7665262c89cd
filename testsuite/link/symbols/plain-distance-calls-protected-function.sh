# A call that is written as a plain distance, as by NASM, takes no address from a protected function.
only_on x86_64 i386
shared_library lib.so <<<'__attribute__((visibility("protected"))) int service(void) { return 7; }'
compile main.s <<'EOF'
    .globl main
main:
    .byte 0xe9
    .long service - . - 4
    .section .note.GNU-stack, "", @progbits
EOF
$CC -no-pie main.o ./lib.so -o prog
expect_status 7 run ./prog
expect_match ' 0+ +0 FUNC .* UND service' $READELF -W --dyn-syms prog
