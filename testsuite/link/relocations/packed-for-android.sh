# Android's packed table decodes to the relocations that the ordinary table has, and is much smaller.
gild_only
{
    echo 'extern char far[], other[]; static char near[4096]; extern __thread int counter;'
    echo 'int count(void) { return counter; }'
    echo 'void *row[] = {' near+{1..300}, '};'
    echo 'struct { void *pointer; char gap[40]; } spaced[] = {' '{near+'{4000..3000..100}'},' '};'
    echo 'void *mixed[] = { far, far, far, far + 8, far - 300, near, 0, other, near + 9, 0, 0, other + 1 };'
    echo 'void *same[] = {' other+0*{1..20}, '};'
} | compile table.c -fPIC -O0
# With large pages, the size of the table moves nothing else.
link() { $LD -shared -z max-page-size=0x100000 -z common-page-size=0x100000 table.o "$@"; }
# llvm-readelf shows an addend of zero for packed REL records.
relocations() { llvm-readelf-19 --relocs "$1" | grep R_ | sed -E 's/( \+)? +0?$//'; }
name=.rela.dyn tag=ANDROID_RELA
! on i386 armhf || name=.rel.dyn tag=ANDROID_REL
for pair in none,android relr,android+relr; do
    link --pack-dyn-relocs=${pair%,*} -o plain.so
    link --pack-dyn-relocs=${pair#*,} -o packed.so
    expect_match ' far' relocations packed.so
    expect_equal "$(relocations plain.so)" "$(relocations packed.so)"
    expect_that "$(section_size packed.so $name) * 3 < $(section_size plain.so $name)"
    llvm-readelf-19 --dynamic packed.so >tags
    expect_match "\($tag\) +$(printf %#x "$(section_address packed.so $name)")$" cat tags
    expect_match "\(${tag}SZ\) +$(($(section_size packed.so $name))) " cat tags
    expect_no_match '\(RELA?(SZ|COUNT)?\)' cat tags
done
