# The gap between two sections of a raw image takes no more room on the disk than any other hole.
bare_start
compile far.s <<<'.section .far, "a"; .byte 7'
$LD start.o far.o --oformat binary -Ttext=0x400000 --section-start=.far=0x4400000 -o image
expect_equal "$(stat -c %s image)" $((0x4000001))
expect_equal "$(tail -c 1 image | od -An -tx1)" ' 07'
truncate -s 64M hole
expect_that "$(stat -c %b image) < $(stat -c %b hole) + 10000"
