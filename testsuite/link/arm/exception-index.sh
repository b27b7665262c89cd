# .ARM.exidx follows the addresses of the code, has no repeated entries, and ends where code without entries
# begins. It loses the entries of dead code, and survives a partial link.
only_on armhf
compile code.s <<'EOF'
    .macro function name, registers
    .section .text.\name, "ax"; .globl \name; .type \name, %function
\name: .ifnb \registers; .fnstart; .save {\registers, lr}; nop; .fnend; .else; nop; .endif
    .endm
    function _start, r4; function same, r4; function bare; function other, r5; function low, r6
    .text; .globl __aeabi_unwind_cpp_pr0; __aeabi_unwind_cpp_pr0:
EOF
entries() {
    $READELF -u "$1" | sed -nE 's/^0x([0-9a-f]+)[^:]*: (0x[0-9a-f]+).*/\1:\2/p' | xargs
}
cat >order.ld <<'EOF'
SECTIONS {
    .text 0x20000 : { *(.text._start) *(.text.same) *(.text.bare) *(.text.other) *(.text) }
    .ARM.exidx : { *(.ARM.exidx*) }
    .low 0x10000 : { *(.text.low) }
}
EOF
$LD -T order.ld code.o -o prog
expect_equal "$(entries prog)" "10000:0x808404b0 20000:0x80a8b0b0 20008:0x1 2000c:0x808402b0 20010:0x1"
expect_match "EXIDX +0x[0-9a-f]+ 0x0*$(printf %x "$(section_address prog .ARM.exidx)") 0x[0-9a-f]+ 0x0*28 " $READELF -l prog
$LD -r code.o -o partial.o
$LD -T order.ld partial.o -o again
expect_equal "$(entries again)" "$(entries prog)"
$LD -T order.ld --no-merge-exidx-entries code.o -o prog
expect_match ' 20004:0x80a8b0b0 ' entries prog
$LD -T order.ld --gc-sections code.o -o prog
expect_equal "$(entries prog)" "20000:0x80a8b0b0 20004:0x1"

echo 'PHDRS { all PT_LOAD; } SECTIONS { .text : { *(.text*) } :all }' >declared.ld
$LD -T declared.ld code.o -o prog
expect_match '^ +EXIDX ' $READELF -l prog

# Equal code folds only if it unwinds alike.
gild_only
$LD --icf=all code.o -o prog
expect_equal "$(symbol_address prog same)" "$(symbol_address prog _start)"
expect_equal "$($NM prog | grep -E ' (same|bare|other|low)$' | cut -d' ' -f1 | sort -u | wc -l)" 4
