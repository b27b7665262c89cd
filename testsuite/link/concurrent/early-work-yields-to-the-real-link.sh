# What is done to a file on its arrival must not show when the link turns out to treat that file differently.
gild_only
bare_start
for name in one two; do
    compile $name.c -g -fno-pic <<<"static struct common_type { int common_field; } $name __attribute__((used));"
done
compile last.c -fno-pic <<<'int last;'

# same_as_ordinary ARGUMENT...: they are ready from the start, and last.o comes when they have been worked on.
same_as_ordinary() {
    $LD start.o "$@" last.o -o ordinary
    { wait_for_idle_link && echo last.o; } | $LD start.o "$@" --ready-list=- --start-pending last.o --end-pending -o prog
    cmp ordinary prog
}

same_as_ordinary one.o two.o one.o
same_as_ordinary one.o --start-lib two.o --end-lib
same_as_ordinary one.o -b binary one.o -b default
same_as_ordinary -r one.o two.o
$AR rcs lib.a one.o two.o
same_as_ordinary lib.a --whole-archive lib.a --no-whole-archive

# Strings that go to two output sections cannot be shared between them.
echo 'SECTIONS { .text : { *(.text) } .apart 0 : { two.o(.debug_str) } .debug_str 0 : { *(.debug_str) } }' >apart.ld
same_as_ordinary -T apart.ld one.o two.o
expect_output 2 count_text prog common_field

compile caller.c -fno-pic <<<'extern int wrapped; int *pointer = &wrapped; int __wrap_wrapped;'
same_as_ordinary --wrap=wrapped caller.o

# The target is that of the first file on the command line, whichever comes first.
{ echo one.o && wait_for_idle_link && echo start.o; } |
    "$LINKER_DIR/ld" --ready-list=- --start-pending start.o one.o --end-pending -o prog
"$LINKER_DIR/ld" start.o one.o -o ordinary
cmp ordinary prog

# A file that is made again before the last one comes is linked as it is then.
compile second.c -g -fno-pic <<<'int second_version;'
{
    echo one.o
    wait_for_idle_link
    mv second.o one.o # Whole at any moment, however late the link looks at it.
    echo one.o
    echo two.o
} | $LD start.o --ready-list=- --start-pending one.o two.o --end-pending -o prog
$LD start.o one.o two.o -o ordinary
cmp ordinary prog
