# An output that cannot fit is refused before the disk is filled, with its size.
gild_only
only_on x86_64
ulimit -f 100000 # In case it is not.
bare_start
compile zeros.s <<<'.section gap, "a", @nobits; .skip 500 << 20'
compile last.s <<<'.section gap, "a", @progbits; .byte 1'
printf 'zeros.o\n%.0s' {1..100000} >list
expect_error 'No space left' 'it would have [0-9]{14} bytes' -- $LD start.o @list last.o -o prog
