# make relinks when any file that the link read changes, however it is named, and goes on when one is gone.
gild_only
export MAKEFLAGS=--no-builtin-rules
bare_start
compile member.c <<<'int member;'
$AR rcsT thin.a member.o
compile empty.c <<<''
# shellcheck disable=SC2016
odd=('a space.o' 'hash#.o' 'cost$(x).o' 'co:lon.o' 'per%cent.o' 'st*r[1].o' 'back\ slash.o' 'b|ar.o' 'amp&' 'k=v.o')
for name in "${odd[@]}"; do cp empty.o "$name"; done
echo 'INCLUDE inner.ld' >outer.ld
echo 'EXTERN(member)' >inner.ld
echo '{ global: *; };' >versions
echo '{ member; };' >list
echo 'start.o outer.ld' >response
$LD @response "${odd[@]}" thin.a --version-script=versions --dynamic-list=list --dependency-file=rules -o 'my prog'
printf 'my\\ prog:\n\ttrue\ninclude rules\n' >Makefile
files=(start.o thin.a member.o outer.ld inner.ld versions list response "${odd[@]}")
touch -d 2001-01-01 "${files[@]}"
touch -d 2002-01-01 'my prog'
make -q
for name in "${files[@]}"; do
    touch "$name"
    expect_status 1 make -q
    touch -d 2001-01-01 "$name"
done
rm "${odd[@]:0:9}"
make

cp start.o 'only=one.o'
$LD 'only=one.o' --dependency-file=rules -o 'out=put'
expect_match '^out=put: only=one.o$' make -pf rules

cp empty.o 'semi;colon.o'
expect_error 'no way to name' -- $LD start.o 'semi;colon.o' --dependency-file=refused -o prog
test ! -e refused
