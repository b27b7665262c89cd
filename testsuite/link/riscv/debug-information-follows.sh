# Lengths in debug information are pairs of relocations. Lines, ranges and messages all come out right.
only_on riscv64
gild_only
cat >code.c <<'EOF'
int step(int), last(int);
int first(int value)
{
    value = step(step(step(step(value))));
    value = step(step(step(step(value))));
    return last(value);
}
int second(int value) { return step(step(value)); }
EOF
compile step.c <<<'int step(int value) { return value + 5; }'
compile main.c <<<'int first(int); int last(int value) { return value + 2; } int main(void) { return first(0); }'
compile lacking.c <<<'int first(int); int main(void) { return first(0); }'
for compiler in "$CC -gdwarf-4" "$CC -gdwarf-5 -ffunction-sections" "clang-19 $CLANG_TARGET -gdwarf-4"; do
    $compiler -c code.c
    for option in --gdb-index --strip-debug-non-line; do
        $CC main.o code.o step.o -Wl,$option -o prog
        expect_status 42 run ./prog
        end=$(symbol_address prog step)
        expect_match 'code\.c:3$' $ADDR2LINE -e prog "$(printf %x "$(symbol_address prog first)")"
        expect_match 'code\.c:8$' $ADDR2LINE -e prog "$(printf %x $((end - 2)))"
        # The unit's code ends where the next object's starts.
        if [[ $option == --gdb-index ]]; then
            expect_match "^[0-9a-f]+ 0*$(printf %x "$end") 0$" $READELF --debug-dump=gdb_index prog
        else
            expect_match "(high_pc.* 0x| 0+)$(printf %x "$end") *$" $READELF --debug-dump=info,Ranges prog
        fi
    done
    expect_error 'code\.c:6' -- $CC lacking.o code.o step.o -o refused
done
