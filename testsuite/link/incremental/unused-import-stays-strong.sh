# Once the last use of an undefined symbol has gone the library loads, though the name is still a strong one.
gild_only
printing_main
compile keeper.c <<<'asm(".globl missing");'
compile value.c -fPIC <<<'extern int missing; int value(void) { return missing; }'
link=(-shared value.o keeper.o -o libvalue.so "-Wl,--incremental")
$CC "${link[@]}"
value_object 1
$CC "${link[@]}"
$CC main.o libvalue.so -o prog "-Wl,-rpath,$PWD,--allow-shlib-undefined"
expect_output 1 run ./prog
