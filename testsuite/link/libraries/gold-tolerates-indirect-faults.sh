# Under gold's name, faults that only an indirect library reveals get no message, as gold would not see them.
unlike_gnu_ld "it reports them"
indirect_callback deep
compile without.c <<<'int upper(void); int main(void) { return upper(); }'
compile hidden.c -fvisibility=hidden <<<'int callback(void) { return 0; }'
mkdir unmarked
head -c 200 deep/liblower.so >unmarked/liblower.so
expect_output '' $CC main.o ./libupper.so -Wl,--fatal-warnings -o prog
expect_output '' $CC main.o ./libupper.so -Wl,--fatal-warnings,-rpath-link,unmarked -o prog
expect_output '' $CC without.o ./libupper.so -Wl,--fatal-warnings,-rpath-link,deep -o prog
expect_output '' $CC without.o hidden.o ./libupper.so -Wl,--fatal-warnings,-rpath-link,deep -o prog
