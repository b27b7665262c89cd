# The number of threads never changes the output. The link is large enough to use them.
unlike_gnu_ld "GNU ld has no threads"
compile main.cc -g -fPIC <<<'int main() { try { throw 20; } catch (int value) { return value; } }'
library=-Wl,--whole-archive,-l:libstdc++.a,--no-whole-archive
for mode in -static "-pie -rdynamic -Wl,--gc-sections"; do
    $CC $mode main.o $library -lm -Wl,--build-id,--no-threads -o serial
    expect_status 20 run ./serial
    for threads in --threads --threads,--thread-count={1,2,7}; do
        $CC $mode main.o $library -lm -Wl,--build-id,$threads -o parallel
        cmp serial parallel
    done
done
