# A changed member is patched in. Members come and go with the calls to them.
gild_only
printing_main
compile spare.c -fPIC <<'EOF'
int puts(const char *);
__attribute__((constructor)) static void start(void) { puts("spare"); }
int spare(void) { return 7; }
EOF
for flags in rcs rcsT; do
    archive() {
        rm -f libvalue.a
        $AR $flags libvalue.a value.o spare.o
    }
    value_object 1
    archive
    expect_full_link '' main.o -L. -lvalue -o prog
    compile value.c -fPIC <<<'int helper(void) { return 2; } int value(void) { return helper(); }'
    archive
    expect_update main.o -L. -lvalue -o prog
    expect_output 2 run ./prog

    compile value.c -fPIC <<<'int spare(void); int value(void) { return spare(); }'
    archive
    $CXX main.o -L. -lvalue -o prog -Wl,--incremental
    expect_output $'spare\n7' run ./prog
    value_object 3
    archive
    $CXX main.o -L. -lvalue -o prog -Wl,--incremental
    expect_output 3 run ./prog

    shared_library libvalue.so <<<'int value(void) { return 4; }'
    $CXX main.o -L. -lvalue -o prog -Wl,--incremental
    expect_match libvalue.so needed_libraries prog
    rm libvalue.so prog
done

# A member that comes to initialize a common symbol has the same index, but is linked now.
compile value.c -fPIC -fcommon <<<'int common; int value(void) { return common; }'
with_block() {
    compile block.c -fPIC -fcommon <<<"$1"
    $AR rcs libblock.a block.o
    CXX=${CXX% -fuse-ld=gold} "${@:3}" main.o value.o libblock.a -o prog
    expect_output "$2" run ./prog
}
with_block 'int common;' 0 expect_full_link ''
with_block 'int common = 5;' 5 expect_update
