# Many threads render a large output into a mapping. It is the same as a written one, and can be run at once.
gild_only
only_on x86_64
cat >main.c <<'END'
extern const int *const pointers[];
extern const char filler[];
int main(void) { return *pointers[299999] + filler[9000000] != 49; }
END
cat >data.s <<'END'
    .section .rodata
    .globl filler, pointers
filler: .fill 9000001, 1, 7
    .balign 4
value: .long 42
    .section .data.rel.ro, "aw"
    .balign 8
pointers: .rept 300000
    .quad value
    .endr
    .section .note.GNU-stack
END
$CC -c main.c data.s
for options in --build-id --build-id=sha1 -z,max-page-size=0x800000; do
    $CC main.o data.o -Wl,$options,--threads=1 -o written
    $CC main.o data.o -Wl,$options,--threads=9 -o mapped
    run ./mapped
    cmp written mapped
done

# Where the kernel cannot promise the pages, they are written instead.
[[ $($NM "$LINKER") != *__[at]san_init* ]] || exit 0
strace -o /dev/null true || exit 0
for error in EFAULT EINVAL EFAULT:when=2+2; do
    strace -f -o /dev/null -e inject=madvise:error=$error $CC main.o data.o -Wl,$options,--threads=9 -o mapped
    cmp written mapped
done
