# An executable is no input, and neither is a shared library in a static link.
bare_start
$LD start.o -o finished
compile other.s <<<'.data; .long 1'
expect_error finished -- $LD other.o finished -o prog
shared_library lib.so <<<'int value;'
expect_error lib.so -- $LD -static start.o lib.so -o prog
