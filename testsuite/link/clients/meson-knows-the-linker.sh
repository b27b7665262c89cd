# Meson takes the number in the banner for the level of binutils, under either name.
gild_only
only_on x86_64
echo 'int main(void) { return 7; }' >main.c
printf '%s\n' "project('sample', 'c')" "executable('prog', 'main.c')" >meson.build
mkdir unmarked
LDFLAGS=-B$LINKER_DIR/ expect_match 'C linker .* ld\.bfd 2\.44$' meson setup unmarked/ld
# Newer versions take gold's own number, as they do for GNU gold.
LDFLAGS=-B$LINKER_DIR/ CC_LD=gold PATH=$LINKER_DIR:$PATH expect_match 'C linker .* ld\.gold (2\.40|1\.16)$' \
    meson setup unmarked/gold
ninja -C unmarked/ld
cp unmarked/ld/prog .
expect_status 7 ./prog
