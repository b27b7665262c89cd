# Each sequence gets the shortest form that reaches, and no instruction goes that another still needs.
only_on riscv64
cat >code.s <<'EOF'
.macro function name
    .globl \name; .type \name, @function; \name:
.endm
.macro end name
    ret; .size \name, . - \name
.endm
.text
function near_tail;  tail near_call;                                        end near_tail
function near_call;  call near_tail;                                        end near_call
function far_call;   call far;                                              end far_call
function zero_call;  call low;                                              end zero_call
function zero_page;  lui a0, %hi(low); lw a0, %lo(low)(a0);                 end zero_page
function small_lui;  lui a0, %hi(middle); addi a0, a0, %lo(middle);         end small_lui
function stack_lui;  lui sp, %hi(middle); addi sp, sp, %lo(middle);         end stack_lui
function gp_lui;     lui a0, %hi(small); sw a1, %lo(small)(a0);             end gp_lui
function gp_auipc;   1: auipc a0, %pcrel_hi(small); lw a0, %pcrel_lo(1b + 4)(a0); end gp_auipc
function set_gp;     lla gp, __global_pointer$;                             end set_gp
function on_edge;    lui a0, %hi(edge); lw a1, %lo(edge)(a0); lw a2, %lo(edge + 4)(a0); end on_edge
function half_marked
    lui a0, %hi(other); lw a1, %lo(other)(a0)
    .option push; .option norelax; lw a2, %lo(other)(a0); .option pop
end half_marked
function thread_local
    lui a0, %tprel_hi(tls); add a0, a0, tp, %tprel_add(tls); lw a0, %tprel_lo(tls)(a0)
end thread_local
function far_thread_local
    lui a0, %tprel_hi(far_tls); add a0, a0, tp, %tprel_add(far_tls); lw a0, %tprel_lo(far_tls)(a0)
end far_thread_local
.section .far, "ax"; far: ret
.section .sdata, "aw"; small: .skip 8; other: .skip 4084; edge: .skip 8
.section .tbss, "awT", @nobits; tls: .skip 2048; far_tls: .skip 4
EOF
cat >layout.ld <<'EOF'
SECTIONS {
    low = 0x7fc; middle = 0x1f000;
    .text 0x400000 : { *(.text) } .far 0x600000 : { *(.far) } .tbss 0x700000 : { *(.tbss) }
    .sdata 0x800000 : { __global_pointer$ = . + 0x800; *(.sdata) }
}
EOF
# expect_code FUNCTION PATTERN: the pattern is for its instructions before the return, joined by semicolons.
expect_code() {
    $OBJDUMP --no-show-raw-insn -M no-aliases --disassemble="$1" prog >listing
    expect_match "^$2;(c\.jr|jalr)[^;]*$" paste -sd';' <(awk '/^ *[0-9a-f]+:/ { print $2, $3 }' listing)
}
# link BITS EXTENSIONS [OPTION...]
link() {
    $CC -c -fno-pic -march="rv$1$2" -mabi="$([[ $1 == 64 ]] && echo lp64 || echo ilp32)" code.s
    $LD -m "elf$1lriscv" -T layout.ld code.o "${@:3}" -o prog
}

gild_only
for bits in 64 32; do
    link $bits ic
    expect_code near_tail 'c.j [0-9a-f]+'
    expect_code near_call "$([[ $bits == 64 ]] && echo 'jal ra,' || echo 'c.jal ')400000"
    expect_code far_call 'auipc ra,0x200;jalr ra,[^;]*'
    expect_code zero_call 'jalr ra,2044\(zero\)'
    expect_code zero_page 'lw a0,2044\(zero\)'
    expect_code small_lui 'c.lui a0,0x1f;addi a0,a0,0'
    expect_code stack_lui 'lui sp,0x1f;addi sp,sp,0'
    expect_code gp_lui 'sw a1,-2048\(gp\)'
    expect_code gp_auipc 'lw a0,-2044\(gp\)'
    expect_code set_gp 'auipc gp,0x[0-9a-f]+;addi gp,gp,-?[0-9]+'
    expect_code on_edge 'lui a0,0x801;lw a1,2044\(gp\);lw a2,0\(a0\)'
    expect_code half_marked 'lui a0,0x800;lw a1,-2040\(gp\);lw a2,8\(a0\)'
    expect_code thread_local 'lw a0,0\(tp\)'
    expect_code far_thread_local 'lui a0,0x1;add a0,a0,tp;lw a0,-2048\(a0\)'

    link $bits i
    expect_code near_tail 'jal zero,400008'
    expect_code small_lui 'lui a0,0x1f;addi a0,a0,0'

    link $bits ic --no-relax-gp
    expect_code gp_lui 'lui a0,0x800;sw a1,0\(a0\)'
    expect_code zero_page 'lw a0,2044\(zero\)'

    link $bits ic --no-relax
    expect_equal "$(section_size prog .text)" "$(section_size code.o .text)"
done

# Code that keeps a shadow stack in x3 has no global pointer.
echo '.attribute 16, 2' >>code.s
link 64 ic
expect_code gp_lui 'lui a0,0x800;sw a1,0\(a0\)'
