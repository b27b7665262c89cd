# The symbols that tell code from data stay, so that a disassembler can, but messages name the function.
only_on aarch64
compile code.s <<'EOF'
.globl _start
.type _start, @function
_start: b 1f
.long 0xd503201f
1: bl missing
.size _start, . - _start
EOF
compile missing.s <<<'.globl missing; missing: ret'
$LD -r -X code.o missing.o -o joined.o
$LD -X joined.o -o prog
expect_match '\.word.*0xd503201f' disassemble prog _start
expect_match 'bl.*<missing>' disassemble prog _start
expect_error _start missing -- $LD code.o -o refused
