# A function of a library that only the loader finds gets no trap, and one that nothing defines does.
gild_only
indirect_callback deep -Wl,-rpath,/absent
$CC_AS_LD main.o ./libupper.so -Wl,--unresolved-symbols=trap,-E -o prog
LD_LIBRARY_PATH=deep expect_status 7 run ./prog

shared_library libidle.so <<<'int idle;'
shared_library libbroken.so <<<'int nowhere(void); int broken(int call) { return call && nowhere(); }'
compile main.c <<<'int broken(int); int main(void) { return broken(0); }'
$CC_AS_LD main.o -Wl,--as-needed ./libidle.so ./libbroken.so -Wl,--unresolved-symbols=trap -o prog
expect_match nowhere exported_symbols prog
