# On a 32-bit target, AT() wraps round, and a negative address counts down from 4 GiB.
source "${TEST_SCRIPT%/*}/common.bash"
only_on i386 sparc32
compile self.s <<<'.section .self,"a"; self: .long self'
link_with prog self.o <<<'SECTIONS { .self 0xc0100000 : AT(ADDR(.self) + 0x40000000) { *(.self) } }'
expect_equal "$(loads prog)" c0100000@100000:4/4:R

link_with prog self.o <<<'SECTIONS { . = -0x10000; .self : { *(.self) } }'
expect_equal "$(loads prog)" ffff0000@ffff0000:4/4:R
$OBJCOPY -O binary prog image
expect_match '^(ffff0000|0000ffff)$' file_bytes image
