# Where .dwo files are gone, gild reads their units from a package named like the output or the archive.
source "${TEST_SCRIPT%/*}/common.bash"
write_shapes_program
list_gdb_index() {
    $READELF --debug-dump=gdb_index --debug-dump=no-follow-links "$1" | grep -oP '^\[ *\d+\] \K\D.*?(?=:( |$))' | sort
}
for version in 4 5; do
    $gcc_compiler -gdwarf-$version -gsplit-dwarf -fdebug-types-section -fno-exceptions area.cc main.cc
    for object in area.o main.o; do
        $OBJCOPY --remove-section='.debug_gnu_pub*' $object
    done
    $LD -shared main.o area.o --gdb-index -o before.so
    expect_match '^shapes::Square::Corner$' list_gdb_index before.so
    $DWP -o lib.so.dwp main.dwo area.dwo
    $AR rc both.a main.o area.o
    cp lib.so.dwp both.a.dwp
    rm ./*.dwo
    $LD -shared main.o area.o --gdb-index --fatal-warnings -o lib.so
    diff <(list_gdb_index before.so) <(list_gdb_index lib.so)
    $LD -shared --whole-archive both.a --gdb-index --fatal-warnings -o other.so
    diff <(list_gdb_index before.so) <(list_gdb_index other.so)
done

compile one.c -g -gsplit-dwarf <<<$'\n\nint twin = 1;'
compile two.c -g -gsplit-dwarf <<<'int twin = 2;'
$DWP -o clash.so.dwp one.dwo two.dwo
cp clash.so.dwp a.out.dwp
rm ./*.dwo
expect_error 'one\.c:3' -- $LD -shared one.o two.o -o clash.so
expect_match 'one\.c:3' bash -c "$LD -shared one.o two.o 2>&1 || true"
truncate -s 100 clash.so.dwp
expect_match 'one.o: .*clash.so.dwp: the file is truncated' bash -c "$LD -shared one.o --debug-names -o clash.so 2>&1"
