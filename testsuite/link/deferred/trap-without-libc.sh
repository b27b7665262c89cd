# Traps need no library, and each of thousands finds its own message.
gild_only
{
    for ((i = 0; i < 3000; i++)); do echo "void missing_$i(void);"; done
    echo 'void unused(void) {'
    for ((i = 0; i < 3000; i++)); do echo "missing_$i();"; done
    echo '} void _start(void) { missing_2999(); }'
} | compile start.c -fno-pie -fno-stack-protector
$LD start.o --unresolved-symbols=trap --threads=1 -o prog
expect_status 134 run ./prog 2>messages
expect_output 'gild: call to undefined function: missing_2999' head -1 messages
$LD start.o --unresolved-symbols=trap --threads=4 -o again
cmp prog again
