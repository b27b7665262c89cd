# Each symbol is listed in order of name, with its definer first and then its users.
unlike_gnu_ld 'it lists the users backwards'
compile early.c <<<'extern int middle; int *alpha = &middle;'
compile owner.c <<<'int middle;'
compile late.c <<<'extern int middle; int *omega = &middle;'
bare_start
$LD start.o early.o owner.o late.o --cref -o prog >table
expect_output $'middle owner.o\n early.o\n late.o\nomega late.o' sed -n '/^middle/,/^omega/{s/  */ /;p}' table
expect_output $'alpha\nmiddle\nomega' grep -Eo '^(alpha|middle|omega)' table
