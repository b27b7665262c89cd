# The output and its state take less than twice the disk space of a plain output, however long the editing goes on.
gild_only
only_on x86_64

# blocks PATH...: in KiB. A file with several names counts once.
blocks() {
    du -sck "$@" | tail -n 1 | cut -f1
}
truncate -s 1M hole
(($(blocks hole) == 0)) || skip "the file system has no holes"

# All parts have the same strings, of which a full link keeps one copy, and an update does not.
seq -f '.string "a string that is in every part, number %050g"' 8000 >strings.inc
part() {
    compile "part$1.s" <<EOF
.section .debug_str, "MS", @progbits, 1
.include "strings.inc"
.data
.fill 300000 + $2, 1, 1
.section .note.GNU-stack, "", @progbits
EOF
}
empty_main
$CC main.o -Wl,--incremental -o tiny
expect_that "$(blocks tiny .gild) <= 160"
rm -r .gild

for number in {1..12}; do part "$number" 0; done
$CC main.o part*.o -o plain
expect_full_link '' main.o part*.o -Wl,--incremental-patch=100 -o prog
for number in {1..12}; do
    part "$number" 100
    $CXX main.o part*.o -Wl,--incremental,--incremental-patch=100,--stats -o prog 2>>messages
    expect_that "$(blocks prog .gild) < 2 * $(blocks plain)"
    # As Cargo does. The next link must not leave the old version in the state.
    ((number % 4)) || ln -f prog uplifted
done
./prog
expect_match 'full link: .*too much disk space' cat messages
expect_that "$(grep -c '^incremental: updated' messages) >= 8"
