# GNU ld 2.44 keeps the plain objects of a partial link with IR in .gnu_object_only too. Where a plugin claims
# the file, that part is linked beside the IR; where none does, the file is linked as it is.
unlike_gnu_ld "it knows the section only from version 2.44"
compile plain.c -fPIC <<'EOF'
int from_ir(void), runs;
__attribute__((constructor)) static void start(void) { runs++; }
int from_plain(void) { return from_ir() + runs; }
EOF
compile main.c -fPIC <<<'int from_plain(void); int main(void) { return from_plain(); }'
for flag in -fno-fat-lto-objects -ffat-lto-objects; do
    compile ir.c -fPIC -O2 -flto $flag <<<'int from_ir(void) { return 10; }'
    $GNU_LD -r ir.o plain.o -o both.o
    [[ $($READELF -S both.o) == *.gnu_object_only* ]] ||
        $OBJCOPY --add-section .gnu_object_only=plain.o --set-section-flags .gnu_object_only=exclude,readonly both.o
    rm -f lib.a
    $AR rcS lib.a both.o
    for input in both.o lib.a '-Wl,--whole-archive lib.a -Wl,--no-whole-archive'; do
        $CC -O2 -flto main.o $input -o prog
        expect_status 11 run ./prog
    done
    $CC -r both.o -o again.o
    $CC main.o again.o -o prog
    expect_status 11 run ./prog
done
$CC -fno-use-linker-plugin -fno-lto main.o both.o -o prog
expect_status 11 run ./prog
expect_no_match gnu_object_only $READELF -SW prog

echo junk >junk
$OBJCOPY --update-section .gnu_object_only=junk both.o
expect_error 'both.o: section .gnu_object_only: not an ELF object' -- $CC main.o both.o -o broken
