# A weak definition that has lost to a common symbol stays the loser when a library displaces that symbol.
gild_only
printing_main
shared_library libnumber.so <<<'int number = 3;'
compile common.c -fPIC -fcommon <<<'int number;'
compile value.c -fPIC <<<'extern int number; int value(void) { return number; }'
for edition in 1 2; do
    compile weak.c -fPIC <<<"__attribute__((weak)) int number = $edition;"
    $CC_AS_LD main.o weak.o common.o value.o -Wl,--no-as-needed ./libnumber.so -o prog -Wl,--incremental
    expect_output 3 run ./prog
done

# A common symbol that follows a library's weak definition wins over a later library too.
shared_library libweak.so <<<'__attribute__((weak)) int number = 4;'
for edition in 1 2; do
    compile value.c -fPIC -fcommon <<<"int number; int value(void) { return number + $edition; }"
    $CC_AS_LD main.o -Wl,--no-as-needed ./libweak.so ./libnumber.so value.o -o later -Wl,--incremental
    expect_output $edition run ./later
done

# The version that is asked for is that of the library that displaces it, not of the first with the name.
echo 'STRONG { global: number; };' >versions
shared_library libnumber.so -Wl,--version-script=versions <<<'int number = 3;'
for edition in 1 2; do
    compile value.c -fPIC <<<"extern int number; int value(void) { return number + $edition; }"
    $CC_AS_LD main.o common.o value.o -Wl,--no-as-needed ./libweak.so ./libnumber.so -o first -Wl,--incremental
    $READELF --dyn-syms -W first | grep -o ' number.*' >"import-$edition"
done
cmp import-1 import-2

# A library that moves between a weak definition and the common symbol no longer displaces it.
compile value.c -fPIC <<<'extern int number; int value(void) { return number; }'
$CC_AS_LD main.o value.o weak.o common.o -Wl,--no-as-needed ./libnumber.so -o moved -Wl,--incremental
expect_output 3 run ./moved
$CC_AS_LD main.o value.o weak.o -Wl,--no-as-needed ./libnumber.so common.o -o moved -Wl,--incremental
expect_output 0 run ./moved
