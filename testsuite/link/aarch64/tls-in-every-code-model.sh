# Each TLS sequence of the psABI finds its variable: as written in a library, and relaxed in a program.
only_on aarch64
unlike_gnu_ld 'it lacks some of them'
cat >sequences.s <<'EOF'
.macro begin name
.globl \name
.type \name, @function
\name: stp x19, x30, [sp, -16]!
adrp x19, _GLOBAL_OFFSET_TABLE_; add x19, x19, :lo12:_GLOBAL_OFFSET_TABLE_
.endm
.macro finish; ldp x19, x30, [sp], 16; ret; .endm
.macro from_offset; mrs x1, tpidr_el0; add x0, x0, x1; finish; .endm
.macro from_block; add x0, x0, :dtprel_hi12:own, lsl 12; add x0, x0, :dtprel_lo12_nc:own; finish; .endm

begin descriptor_tiny; ldr x1, :tlsdesc:v; adr x0, :tlsdesc:v; .tlsdesccall v; blr x1; from_offset
begin descriptor_small; adrp x0, :tlsdesc:v; ldr x2, [x0, :tlsdesc_lo12:v]; add x0, x0, :tlsdesc_lo12:v
.tlsdesccall v; blr x2; from_offset
begin descriptor_large; movz x0, :tlsdesc_off_g1:v; movk x0, :tlsdesc_off_g0_nc:v
.tlsdescldr v; ldr x1, [x19, x0]; .tlsdescadd v; add x0, x19, x0; .tlsdesccall v; blr x1; from_offset
begin general_tiny; adr x0, :tlsgd:w; bl __tls_get_addr; nop; finish
begin general_small; adrp x0, :tlsgd:v; add x0, x0, :tlsgd_lo12:v; bl __tls_get_addr; nop; finish
begin general_large; movz x0, :tlsgd_g1:v; movk x0, :tlsgd_g0_nc:v; add x0, x19, x0; bl __tls_get_addr; nop; finish
begin initial_small; adrp x0, :gottprel:v; ldr x0, [x0, :gottprel_lo12:v]; from_offset

begin local_tiny; adr x0, :tlsldm:own; bl __tls_get_addr; nop; from_block
begin local_small; adrp x0, :tlsldm:own; add x0, x0, :tlsldm_lo12_nc:own; bl __tls_get_addr; nop; from_block
begin local_descriptor; adrp x0, :tlsdesc:_TLS_MODULE_BASE_; ldr x1, [x0, :tlsdesc_lo12:_TLS_MODULE_BASE_]
add x0, x0, :tlsdesc_lo12:_TLS_MODULE_BASE_; .tlsdesccall _TLS_MODULE_BASE_; blr x1
mrs x1, tpidr_el0; add x0, x0, x1; from_block

// These cannot be relaxed.
begin initial_tiny; ldr x0, :gottprel:w; from_offset
begin initial_large; movz x0, :gottprel_g1:w; movk x0, :gottprel_g0_nc:w; ldr x0, [x19, x0]; from_offset
begin initial_two_registers; adrp x3, :gottprel:x; ldr x0, [x3, :gottprel_lo12:x]; from_offset
begin general_without_nop; adrp x0, :tlsgd:w; add x0, x0, :tlsgd_lo12:w; bl __tls_get_addr; finish

.section .tdata,"awT"
.balign 256
.skip 0x1234
own: .long 2
EOF
$CC -c -Wa,--noexecstack sequences.s
compile variables.c -fPIC <<<'__thread char gap[0x12340] = { 9 }; __thread int v = 1, w = 3, x = 4;'
names='descriptor_tiny descriptor_small descriptor_large general_tiny general_small general_large initial_small
    local_tiny local_small local_descriptor initial_tiny initial_large initial_two_registers general_without_nop'
{
    echo '#include <stdio.h>'
    printf 'int *%s(void);\n' $names
    echo 'int main(void) {'
    printf 'printf("%%d", *%s());\n' $names
    echo '}'
} | compile main.c -fPIC
expected=11131112223343

$CC -shared variables.o -o libvariables.so
$CC -shared sequences.o variables.o -o libboth.so
$CC -shared sequences.o variables.o -Wl,-Bsymbolic -o libbound.so
for inputs in ./libboth.so ./libbound.so "sequences.o ./libvariables.so"; do
    $CC main.o $inputs -o prog
    expect_output $expected run ./prog
    expect_no_match TLSDESC $READELF -r prog
done
for mode in "${ALL_MODES[@]}"; do
    $CC $mode main.o variables.o sequences.o -o prog
    expect_output $expected run ./prog
    expect_no_match _TLS $READELF -r prog
done
expect_no_match 'bl|adrp.*x0' disassemble prog general_small
expect_no_match 'ldr' disassemble prog initial_small

compile wrong.s <<<'.globl main; main: adrp x5, :tlsdesc:v'
expect_error 'wrong.o.*TLSDESC_ADR_PAGE21.*instruction sequence' -- $CC wrong.o variables.o -o refused
