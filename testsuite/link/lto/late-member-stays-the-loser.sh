# A member whose archive comes before its user loses a tie to every object, whichever of them hold IR.
gild_only
only_on x86_64
for lto in -fno-lto -flto; do
    compile main$lto.c $lto <<<'int member(void), choice(void); int main(void) { return member() + choice(); }'
    compile member$lto.c $lto <<<'int member(void) { return 0; } __attribute__((weak)) int choice(void) { return 1; }'
    compile winner$lto.c $lto <<<'__attribute__((weak)) int choice(void) { return 2; }'
    gcc-ar rc lib$lto.a member$lto.o
done
compile last.c <<<'__attribute__((weak)) int choice(void) { return 3; }'
for main in main-f{no-,}lto.o; do
    for member in lib-f{no-,}lto.a '-Wl,--start-lib,member-fno-lto.o,--end-lib'; do
        for winner in winner-f{no-,}lto.o; do
            $CC -flto $member $main $winner last.o -o prog
            expect_status 2 run ./prog
        done
    done
done
