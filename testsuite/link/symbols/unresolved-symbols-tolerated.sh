# Options turn an undefined reference into a warning, or into nothing.
compile main.c <<<'int absent(void); int main(int count, char **arguments) { return count > 5 && absent(); }'
expect_match 'warning.*absent' $CC -no-pie main.o -Wl,--warn-unresolved-symbols -o warned
expect_no_match absent $CC -no-pie main.o -Wl,--unresolved-symbols=ignore-all -o silent
