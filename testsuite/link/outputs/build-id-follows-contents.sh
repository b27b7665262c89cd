# The build id is the same for the same link, changes with one byte of data, and lies in a PT_NOTE.
bare_start
compile one.c <<<'char data[3000000] = { [2000000] = 1 };'
mv one.o first.o
compile one.c <<<'char data[3000000] = { [2000000] = 2 };'
for style in --build-id --build-id=sha1 --build-id=md5; do
    $LD $style start.o first.o -o first
    $LD $style start.o first.o -o again
    $LD $style start.o one.o -o second
    expect_match '^[0-9a-f]{16,}$' build_id first
    expect_output "$(build_id first)" build_id again
    expect_no_match "$(build_id first)" build_id second
done
expect_output R segment_flags first NOTE "$(section_address first .note.gnu.build-id)"
