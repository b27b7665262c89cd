# Assemblers mention _GLOBAL_OFFSET_TABLE_ needlessly. A static program gets the table only if it uses it.
only_on x86_64
compile mention.s <<<'.globl _start, _GLOBAL_OFFSET_TABLE_; _start: ret'
$LD mention.o -o prog
expect_no_match '\.got' $READELF -S prog
for use in 'lea _GLOBAL_OFFSET_TABLE_(%rip), %rax' '.reloc ., R_X86_64_64, _GLOBAL_OFFSET_TABLE_; .quad 0'; do
    compile use.s <<<"$use"
    $LD mention.o use.o -o prog
    expect_that "$(section_size prog .got.plt) == 24"
done
