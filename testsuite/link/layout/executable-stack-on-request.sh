# The stack is executable when an object's note or -z execstack asks, and -z noexecstack overrules a note.
empty_main
echo '.section .note.GNU-stack,"x"' >asks.s
$CC -c asks.s
stack_with() {
    $CC main.o "$@" -o prog 2>warnings
    $READELF -l prog | awk '$1 == "GNU_STACK" { print $7 }'
}
expect_output RW stack_with
expect_output RWE stack_with -Wl,-z,execstack
expect_output RWE stack_with asks.o
expect_output RW stack_with asks.o -Wl,-z,noexecstack
