# -M prints one map, whether the link is an update or a full one.
gild_only
printing_main
value_object 1
link=(main.o value.o -o prog "-Wl,-M,--incremental,--stats")
$CC "${link[@]}" >map 2>messages
compile value.c -fPIC <<<'int added(void) { return 2; } int value(void) { return added(); }'
$CC "${link[@]}" >map 2>messages
expect_match '^incremental: updated' cat messages
expect_that "$(awk '$2 == "added" { print $1 }' map) == $(symbol_address prog added)"

# This update gives up at its very end.
touch -r prog stamp
printf x | dd of=prog bs=1 seek=15 conv=notrunc status=none
touch -r stamp prog
value_object 3
$CC "${link[@]}" >map 2>messages
expect_match '^incremental: full link' cat messages
expect_equal "$(grep -c '^Linker script and memory map' map)" 1
