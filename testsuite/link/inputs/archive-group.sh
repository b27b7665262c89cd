# The archives of a group are searched again until nothing new is needed, ahead of any later archive.
compile one.c <<<'int two(void); int one(void) { return two() + 1; }'
compile two.c <<<'int three(void); int two(void) { return three() + 2; }'
compile three.c <<<'int three(void) { return 4; }'
compile decoy.c <<<'int three(void) { return 100; }'
compile main.c <<<'int one(void); int main(void) { return one(); }'
$AR rcs odd.a three.o one.o
$AR rcs even.a two.o
$AR rcs decoy.a decoy.o
$CC main.o -Wl,--start-group odd.a even.a -Wl,--end-group decoy.a -o prog
expect_status 7 run ./prog
$CC main.o '-Wl,-(' odd.a even.a '-Wl,-)' decoy.a -o short
expect_status 7 run ./short
