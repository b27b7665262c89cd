# An input that has left the command line is not read again, and so is not in the dependency file.
gild_only
printing_main
compile value.c -fPIC -fcommon <<<'int number; int value(void) { return number; }'
compile member.c -fPIC <<<'int number = 5;'
$AR rcs libold.a member.o
cp libold.a libnew.a
link=(main.o value.o -o prog "-Wl,--dependency-file=list,--incremental,--stats")
$CC_AS_LD "${link[@]}" libold.a libnew.a
expect_match '^incremental: updated' $CC_AS_LD "${link[@]}" libnew.a
expect_no_match libold cat list
expect_output 5 run ./prog
