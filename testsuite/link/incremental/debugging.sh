# A debugger finds the new lines and the moved functions, and no trace of the old, in each kind of DWARF.
gild_only
only_on x86_64
for flags in '-g' '-gdwarf-4 -O1' '-g3 -O2 -gpubnames -fno-asynchronous-unwind-tables'; do
    read -ra flags <<<"$flags"
    compile main.c "${flags[@]}" <<<'extern int global; int value(int);
        int main(void) { int kept = global; value(kept); kept = value(kept + 1); return kept; }'
    compile value.c "${flags[@]}" <<<'int global = 1; int old(void) { return 1; } int value(int x) { return x; }'
    $CXX main.o value.o -o prog -Wl,--incremental-full
    for padding in 1 40 2; do
        {
            echo '#define ANSWER 42'
            echo 'int before = 5, global = 2; volatile int sink;'
            echo 'int value(int argument) {'
            for ((i = 0; i < padding; i++)); do echo "    { volatile int local$i = $i; sink += local$i; }"; done
            echo '    sink = argument + ANSWER;'
            echo '    return 0;'
            echo '}'
        } | compile value.c "${flags[@]}"
        expect_update main.o value.o -o prog
        debug prog "break value.c:$((padding + 4))" run backtrace 'print global' 'info functions ^old$' >session 2>&1
        expect_match 'sink = argument \+ ANSWER' cat session
        expect_match '#1 .*main|#0 .*value \(argument=2' cat session
        expect_match '^.1 = 2$' cat session
        expect_no_match 'int old|[Ww]arning: .*(debug_|DWARF)|Dwarf Error' cat session
        expect_no_match 'readelf:' $READELF --debug-dump=info,rawline,aranges,frames,macro,pubnames prog
        expect_match value.c $ADDR2LINE -e prog "$(printf %x "$(symbol_address prog value)")"
    done
done
