# A branch near the start of a section that is larger than its reach gets a thunk before it. In the middle it is an error.
use_made_up_target
compile start.s <<<'.globl _start; _start: jmp finish@PLT; .skip 100000'
compile finish.s <<'EOF'
    .globl finish
finish:
    mov $60, %eax
    mov $42, %edi
    syscall
EOF
$LD start.o finish.o -o prog
expect_status 42 run ./prog
expect_that "$(symbol_address prog finish.thunk) < $(symbol_address prog _start)"

compile middle.s <<<'.globl _start; .skip 50000; _start: jmp finish@PLT; .skip 50000'
expect_error "middle.o:.*'finish'.*out of range" -- $LD middle.o finish.o -o bad
