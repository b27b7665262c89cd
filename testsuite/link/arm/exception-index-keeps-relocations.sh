# --emit-relocs describes each distance in .ARM.exidx, as that table is after merging.
only_on armhf
unlike_gnu_ld "it gives the entries that it merges or adds relocations outside the table"
compile code.s <<'EOF'
    .globl _start, __aeabi_unwind_cpp_pr0, personality
_start: .fnstart; .save {r4, lr}; nop; .fnend
    .fnstart; .save {r4, lr}; nop; .fnend
    .section .other, "ax"
    .fnstart; .personality personality; nop; .handlerdata; .word 0; .fnend
personality: __aeabi_unwind_cpp_pr0: nop
EOF
$LD --emit-relocs code.o -o prog
index=$(section_address prog .ARM.exidx)
distances() {
    $READELF -r prog | sed -n '/rel.ARM.exidx/,/^$/p' | grep R_ARM_PREL31 | while read -r place _ _ _ name; do
        echo "$((0x$place - index)):$name"
    done | xargs
}
expect_match '^0:.text 8:.other 12:.ARM.extab[^ ]* 16:.other$' distances
expect_equal "$(section_size prog .ARM.exidx)" 24
