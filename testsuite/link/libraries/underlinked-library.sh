# What a library leaves undefined is reported, also if it has indirect libraries or is one.
shared_library libbroken.so -lm <<<'double cos(double); int nowhere(void); int broken(double x) { return nowhere() + cos(x); }'
shared_library libuser.so -L. -lbroken <<<'int broken(double); int user(void) { return broken(1); }'
compile direct.c <<<'int broken(double); int main(void) { return broken(1); }'
compile indirect.c <<<'int user(void); int main(void) { return user(); }'
expect_error 'libbroken.so.*undefined reference to .nowhere' -- $CC_AS_LD direct.o ./libbroken.so -o prog
expect_error 'libbroken.so.*undefined reference to .nowhere' -- \
    $CC_AS_LD indirect.o ./libuser.so -Wl,-rpath-link,. -o prog
