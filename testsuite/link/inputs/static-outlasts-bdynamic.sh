# The compiler's -static holds for the whole link, though a build wraps a library in -Bstatic and -Bdynamic.
unlike_gnu_ld 'it takes the shared C library, and on x86 then refuses it'
! on armhf aarch64 || skip 'its gcc passes -Bstatic for -static, and -Bdynamic ends that'
compile main.c -fPIC <<<'int puts(const char *); int main(void) { return puts("static") < 0; }'
for mode in "${STATIC_MODES[@]}"; do
    $CC $mode main.o -Wl,-Bstatic -lm -Wl,-Bdynamic -o prog
    expect_no_match 'NEEDED|INTERP' $READELF -dl prog
    expect_output static run ./prog
done

# After an input, it lasts only up to -Bdynamic.
$CC -no-pie main.o -Wl,-static -lm -Wl,-Bdynamic -o prog
expect_match 'NEEDED.*libc.so' $READELF -d prog
