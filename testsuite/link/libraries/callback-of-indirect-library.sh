# A program exports, and keeps, a function that only an indirect library uses.
unlike_gnu_ld "2.40 loses the callback under LTO"
indirect_callback deep -Wl,-rpath,"$PWD/deep"
for compiler in "$CC" "$CC_AS_LD"; do
    for mode in "${DYNAMIC_MODES[@]}"; do
        $compiler $mode main.o ./libupper.so -Wl,--gc-sections,--fatal-warnings -o prog
        expect_status 7 run ./prog
        expect_no_match liblower needed_libraries prog
    done
done
$CC -O2 -flto main.c ./libupper.so -Wl,--dependency-file=deps -o prog
expect_status 7 run ./prog
expect_match deep/liblower.so cat deps

# Each library's own run path counts, at any depth.
shared_library libtop.so -L. -lupper -Wl,-rpath,"$PWD" <<<'int upper(void); int top(void) { return upper(); }'
compile main.c <<<'int top(void); int callback(void) { return 8; } int main(void) { return top(); }'
$CC main.o ./libtop.so -o prog
expect_status 8 run ./prog

# A library that --as-needed drops brings in nothing.
compile main.c <<<'int callback(void) { return 0; } int main(void) { return 0; }'
$CC_AS_LD main.o -Wl,--as-needed ./libtop.so -o prog
expect_no_match callback exported_symbols prog
