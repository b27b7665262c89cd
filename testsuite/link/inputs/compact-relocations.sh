# Objects with CREL relocations link like any other.
unlike_gnu_ld 'it does not know CREL'
! on armhf || skip 'clang 19 leaves the addends of calls in the code, and gives zeros in CREL'
cat >main.c <<'EOF'
int puts(const char *);
const char *words[] = {"one", "two", "three"};
int main(void) { for (int i = 2; i >= 0; i--) puts(words[i]); }
EOF
clang-19 $CLANG_TARGET -fintegrated-as -g -c -fPIC -Wa,--crel,--allow-experimental-crel main.c
expect_match crel $READELF -S main.o
$CC main.o -o prog
expect_output $'three\ntwo\none' run ./prog

clang-19 $CLANG_TARGET -fintegrated-as -g -c -fPIC main.c
$CC main.o -o usual
cmp prog usual
