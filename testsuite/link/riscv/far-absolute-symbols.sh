# Code beyond 2 GiB can take the address of a small absolute symbol, or of a missing weak one, with AUIPC.
only_on riscv64
compile start.s -fno-pic <<'EOF'
.globl _start
.weak missing
_start:
    lla a0, size
    lla a1, missing
    .option norelax
    lla a2, size
    lla a3, missing
    add a0, a0, a1; add a0, a0, a2; add a0, a0, a3
    srli a0, a0, 12
    li a7, 93; ecall
EOF
for relax in --relax --no-relax; do
    $LD start.o $relax --defsym=size=0x15000 -Ttext=0x90000000 -o prog
    expect_status 42 run ./prog
done

# The addend of a low part must leave the upper bits as they are.
compile edge.s <<<'.globl _start; .option norelax; _start: auipc a0, %pcrel_hi(x); lw a0, %pcrel_lo(_start + 4)(a0)'
$LD edge.o -Ttext=0x10000 --defsym=x=0x107f8 -o prog
expect_match 'lw.*2044\(a0\)' disassemble prog _start
expect_error 'edge.o.*addend' -- $LD edge.o -Ttext=0x10000 --defsym=x=0x107fc -o refused
