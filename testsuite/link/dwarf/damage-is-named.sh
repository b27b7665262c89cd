# Damaged DWARF stops no link: each feature names the object and does without it.
source "${TEST_SCRIPT%/*}/common.bash"
write_shapes_program
$gcc_compiler -g area.cc main.cc
# An impossible version in the first unit's header.
printf '\x77\x77' | dd of=area.o bs=1 seek=$(($(section_offset area.o .debug_info) + 4)) conv=notrunc status=none
expect_output "" $CC area.o main.o -o plain
for option in --detect-odr-violations --strip-debug-non-line --gdb-index; do
    expect_match '^gild: warning: area.o: cannot read its debug information: .*version' $CC area.o main.o -Wl,$option -o prog
    run ./prog
done
expect_no_match gdb_index $READELF -S prog

$gcc_compiler -g -gsplit-dwarf area.cc main.cc
mv main.dwo area.dwo
found=$(check_odr area.o main.o)
expect_warning "$found" 'area.o: .*area.dwo: it comes from another compilation'
expect_warning "$found" 'main.o: .*main.dwo: No such file'
mkfifo main.dwo
expect_warning "$(check_odr main.o)" 'main.o: .*main.dwo: not a regular file'
rm main.dwo
