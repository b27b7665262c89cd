# A stub links again when an input has changed in any way, and only then.
gild_only
only_on x86_64
define() { compile "$1.c" <<<"int $1(void) { return $2; }"; }
for name in object member thin found; do define $name 1; done
compile main.c -fno-pie <<'END'
#include <stdio.h>
extern char from_script[], from_file[];
int object(void), member(void), thin(void), found(void);
int main(void)
{
    printf("%d %d %d %d %ld %ld\n", object(), member(), thin(), found(), (long)from_script, (long)from_file);
}
END
mkdir early late installed
$AR rc libmember.a member.o
$AR rcT libthin.a thin.o
$AR rc late/libfound.a found.o
echo 'INCLUDE inner.ld' >outer.ld
echo 'from_script = 1;' >inner.ld
echo '--defsym=from_file=1' >words
cp "$LINKER" installed/gild

# The driver would expand the response file itself, so this wrapper adds it.
printf '#!/bin/sh\nexec installed/gild "$@" @words\n' >installed/ld.gold
chmod +x installed/ld.gold
$TRIPLET-gcc -Binstalled/ -fuse-ld=gold -no-pie main.o object.o libmember.a libthin.a -Learly -Llate -lfound \
    outer.ld -Wl,--deferred,--stats -o prog

expect_one_link() {
    expect_output "$1" ./prog 2>messages
    expect_match total cat messages
    for _ in 1 2; do
        expect_output "$1" ./prog 2>messages
        expect_output '' cat messages
    done
}
expect_one_link '1 1 1 1 1 1'
define object 2
expect_one_link '2 1 1 1 1 1'
define member 2
$AR r libmember.a member.o
expect_one_link '2 2 1 1 1 1'
define thin 2
expect_one_link '2 2 2 1 1 1'
define found 2
$AR rc early/libfound.a found.o
expect_one_link '2 2 2 2 1 1'
rm early/libfound.a
expect_one_link '2 2 2 1 1 1'
echo '--defsym=from_file=2' >words
expect_one_link '2 2 2 1 1 2'

touch -r inner.ld stamp
echo 'from_script = 2;' >inner.ld
touch -r stamp inner.ld
expect_one_link '2 2 2 1 2 2'

cp --remove-destination "$LINKER" installed/gild
expect_one_link '2 2 2 1 2 2'
cp /bin/false "$(installed/gild --link-deferred prog)"
expect_one_link '2 2 2 1 2 2'
truncate -s -9 .prog.deferred/inputs
expect_one_link '2 2 2 1 2 2'

# A link that fails never falls back on the old program.
mv object.o object.away
for _ in 1 2; do
    expect_status 127 ./prog >printed 2>messages
    expect_match 'gild: error: cannot open object.o' cat messages
    expect_match 'prog was not started' cat messages
    expect_output '' cat printed
done
compile object.c <<<''
expect_status 134 ./prog 2>messages
expect_match 'undefined function: object$' cat messages
mv object.away object.o
expect_one_link '2 2 2 1 2 2'

rm -r installed
expect_status 127 ./prog 2>messages
expect_match "linker, .*installed/gild" cat messages
