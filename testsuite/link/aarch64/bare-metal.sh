# -m aarch64elf links the same objects, searches none of the system's directories, and has the symbols that
# newlib's start-up code uses. Big-endian output is refused.
only_on aarch64
compile start.s <<'EOF'
.globl _start
_start: ldr x0, =__bss_end__; ldr x1, =__bss_start__; sub x0, x0, x1; mov x8, 93; svc 0
.data
.balign 8
first: .quad __end__, _bss_end__, __data_start
.bss
.balign 8
.skip 40
EOF
$AR rc libstart.a start.o
for emulation in aarch64elf aarch64linux; do
    $LD -m $emulation -EL -L. -u _start -lstart -o prog
    expect_status 40 run ./prog
    expect_equal "$(symbol_address prog __end__)" "$(symbol_address prog _end)"
    expect_equal "$(symbol_address prog __data_start)" "$(symbol_address prog first)"
done

cat >board.ld <<'EOF'
OUTPUT_FORMAT("elf64-littleaarch64", "elf64-bigaarch64", "elf64-littleaarch64")
OUTPUT_ARCH(aarch64)
SECTIONS { . = 0x40080000; .text : { *(.text) } .data : { __data_start = .; *(.data) }
    .bss : { __bss_start__ = .; *(.bss) __bss_end__ = .; } __end__ = .; _bss_end__ = .; }
EOF
$LD -m aarch64elf -T board.ld start.o -o prog
expect_that "$(symbol_address prog _start) == 0x40080000"
expect_status 40 run ./prog

gild_only
mkdir -p root/usr/lib
cp libstart.a root/usr/lib
$LD --sysroot=root -u _start -lstart -o prog
expect_error lstart -- $LD -m aarch64elf --sysroot=root -u _start -lstart -o refused
expect_error EB -- $LD -EB start.o -o refused
$CC -c -mbig-endian start.s -o big.o
expect_error 'big.o.*incompatible' -- $LD big.o -o refused
$CC -c -mabi=ilp32 -xassembler - -o narrow.o <<<'nop'
expect_error 'narrow.o.*incompatible' -- $LD narrow.o -o refused
