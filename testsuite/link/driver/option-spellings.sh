# Long options take one dash or two, and a value after = or as the next word; short ones also attached.
compile lib.c -fPIC <<<'int value;'
$LD -shared -soname libname.so -z now lib.o -o expected.so
expect_match 'SONAME.*\[libname.so\]' $READELF -d expected.so
for spelling in "--shared --soname=libname.so -z now -o lib.so" "-Bshareable -soname=libname.so -znow -olib.so" \
    "-shared -h libname.so -z now --output=lib.so" "-shared -hlibname.so -z now --output lib.so"; do
    $LD $spelling lib.o
    cmp expected.so lib.so
    rm lib.so
done

gild_only
for spelling in --oformat=elf '-z noseparate-code --rosegment-gap=0x1000'; do
    $LD -shared -soname libname.so -z now $spelling lib.o -o lib.so
    cmp expected.so lib.so
done

# As in gold, a long name wins over -o with a joined value, except for -omagic and -oformat.
$LD -shared -soname libname.so -z now lib.o -output long.so -optimize=0 -orphan-handling=place
cmp expected.so long.so
$LD -shared -soname libname.so -z now lib.o -omagic
cmp expected.so magic
