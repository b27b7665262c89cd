# --error-execstack and --error-rwx-segments fail the link, unless their warnings are turned off.
unlike_gnu_ld "it has the options only from 2.42 on"
bare_start
empty_main
compile stack.s <<<'.section .note.GNU-stack, "x", @progbits'
compile data.c <<<'int data = 1;'
$CC main.o -Wl,--error-execstack,--error-rwx-segments -o prog

expect_error 'stack.o: requires an executable stack' -- $LD start.o stack.o --error-execstack -o refused
for way_out in --no-warn-execstack -zexecstack -znoexecstack; do
    expect_no_match . $LD start.o stack.o --error-execstack $way_out -o prog
done
expect_match 'warning: stack.o' $LD start.o stack.o --warn-execstack-objects -o prog
expect_match 'warning: stack.o' $LD start.o stack.o --error-execstack --no-error-execstack -o prog

strict=(--error-rwx-segments)
on x86_64 i386 || strict+=(--warn-rwx-segments)
expect_error 'writable and executable' -- $LD -N start.o data.o "${strict[@]}" -o refused
expect_no_match . $LD -N start.o data.o "${strict[@]}" --no-warn-rwx-segments -o prog
