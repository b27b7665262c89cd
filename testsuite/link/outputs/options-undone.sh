# mold's negative options undo earlier ones, and --no-fork does not change the output.
gild_only
compile main.c -g -ffunction-sections <<<'int one(void) { return 1; } int same(void) { return 1; } int main(void) { return 0; }'
$CC main.o -Wl,--build-id=none -o plain
$CC main.o -Wl,--build-id,--icf=all,--separate-debug-file,-z,execstack \
    -Wl,--no-build-id,--no-icf,--no-separate-debug-file,-z,execstack-if-needed,--no-fork,--threads=2 -o undone
cmp plain undone
[[ ! -e undone.dbg ]]
