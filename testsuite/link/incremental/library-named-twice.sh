# Under --as-needed, a library is linked at the first place where it is needed, also after an edit moves that.
gild_only
shared_library libfoo.so <<<'int foo(void) { return 0; } int which(void) { return 1; }'
shared_library libbar.so <<<'int bar(void) { return 0; } int which(void) { return 2; }'
compile util.c -fPIC <<<'int foo(void); int util(void) { return foo(); }'
$AR rcs libutil.a util.o
main() { compile main.c -fPIC <<<"int bar(void), util(void), which(void); int main(void) { return bar() + util() + $1; }"; }
link=(main.o '-Wl,--as-needed' ./libfoo.so ./libbar.so libutil.a ./libfoo.so -o prog)
main 0
expect_full_link '' "${link[@]}"
main 7
expect_update "${link[@]}"
main 'which()'
expect_update "${link[@]}"
expect_status 1 run ./prog
