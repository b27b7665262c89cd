# As ld, -l searches /usr/local/lib before /usr/lib. As gold, it does not search there.
gild_only
compile empty.c -fPIC </dev/null
mkdir -p root/usr/local/lib root/usr/lib
$LD -shared empty.o -soname local.so -o root/usr/local/lib/libanswer.so
$LD -shared empty.o -soname system.so -o root/usr/lib/libanswer.so
$LD --sysroot="$PWD/root" -shared empty.o -lanswer -o user.so
expect_output local.so needed_libraries user.so
"$LINKER_DIR/ld.gold" --sysroot="$PWD/root" -shared empty.o -lanswer -o user.so
expect_output system.so needed_libraries user.so
expect_error 'cannot find -lanswer' -- $LD --sysroot="$PWD/root" -nostdlib -shared empty.o -lanswer -o bad.so
