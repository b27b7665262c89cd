# With -C, a stub reads the same response files as an ordinary link: those of the directory that gild started in.
gild_only
only_on x86_64
mkdir work
for status in 3 4 5; do
    compile "exit$status.s" <<<".globl _start; _start: mov \$60, %eax; mov \$$status, %edi; syscall"
    mv "exit$status.o" work
done
status_of() { "$@" || echo $?; }
echo @inner >outer
echo exit3.o >inner
echo exit4.o | tee work/outer >work/inner
$LD -C work @outer --deferred -o prog
expect_output 3 status_of work/prog
echo exit5.o >inner
expect_output 5 status_of work/prog
