# In a fixed program, an absolute or assigned symbol becomes an immediate, so a script may insist on an empty GOT.
only_on i386
compile start.s <<'EOF'
        .globl _start
        .weak missing
_start: mov $0x1234, %esi # Not the GOT's address, on which nothing may depend.
        mov number@GOT(%esi), %ebx
        add number@GOT(%esi), %ebx
        add missing@GOT(%esi), %ebx
        add after@GOT(%esi), %ebx
        sub before@GOT(%esi), %ebx
        mov $1, %eax
        int $0x80
EOF
cat >script.ld <<'EOF'
SECTIONS {
    .text 0x100000 : { *(.text) before = .; . += 2; after = .; }
    .got : { *(.got) }
    ASSERT(SIZEOF(.got) == 0, "the GOT has slots")
}
EOF
for flag in -O0 --emit-relocs; do
    $LD $flag -T script.ld --defsym=number=20 start.o -o prog
    expect_status 42 run ./prog
done
