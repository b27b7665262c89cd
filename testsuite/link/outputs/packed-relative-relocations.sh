# Packed relative relocations, in both spellings, leave a smaller table and the same pointers.
only_on x86_64 i386 aarch64
! on aarch64 || unlike_gnu_ld 'it packs them for AArch64 only since version 2.43'
compile main.c -fPIC <<'EOF'
static char bytes[200];
#define FOUR(n) bytes + n, bytes + n + 1, bytes + n + 2, bytes + n + 3
#define TWENTY(n) FOUR(n), FOUR(n + 4), FOUR(n + 8), FOUR(n + 12), FOUR(n + 16)
char *pointers[] = { TWENTY(0), TWENTY(20), TWENTY(40), TWENTY(60), [199] = bytes + 199 };
int main(void) {
    int wrong = 0;
    for (int i = 0; i < 200; i++)
        wrong += pointers[i] != (i < 80 || i == 199 ? bytes + i : 0);
    return wrong;
}
EOF
$CC -pie main.o -Wl,-z,pack-relative-relocs -o prog
run ./prog
expect_match GLIBC_ABI_DT_RELR $READELF -V prog
expect_that "$(section_size prog .relr.dyn) < 20 * WORD_SIZE"
expect_no_match '_RELATIVE' $READELF -r prog

gild_only
$CC -pie main.o -Wl,--pack-dyn-relocs=relr -o other
cmp prog other

# Linux 6.1 packs its relocations only if the linker has Android's tags. The table is the same.
$LD -shared -Bsymbolic main.o --pack-dyn-relocs=relr -o usual.so
$LD -shared -Bsymbolic main.o --pack-dyn-relocs=relr --use-android-relr-tags -o android.so
expect_output "$($READELF -x .relr.dyn usual.so)" $READELF -x .relr.dyn android.so
expect_match '\.relr\.dyn +(LOOS\+0xfffff00|ANDROID_RELR) ' $READELF -SW android.so
for tag in 6fffe000 6fffe001 6fffe003; do
    expect_match "0x0*$tag " $READELF -d android.so
done
expect_no_match '\(RELR' $READELF -d android.so
