# A collected function must not end its unit's DWARF 4 range list early: later functions keep their
# lines, also once the debug info is split off by objcopy.
compile lib.c -gdwarf-4 -O1 -ffunction-sections <<'EOF'
int gone_first(int x) { return x * 3; }
int kept_a(int x) { return x + 1; }
int gone_between(int x) { return x * 5; }
int kept_b(int x) { return x - 1; }
EOF
compile main.c <<<'int kept_a(int), kept_b(int); int main(void) { return kept_a(-1) + kept_b(1); }'
$CC lib.o main.o -Wl,--gc-sections -o prog
expect_no_match gone_ $NM prog
expect_no_match . $OBJCOPY --only-keep-debug prog prog.debug
expect_no_match . $STRIP prog
expect_no_match . $OBJCOPY --add-gnu-debuglink=prog.debug prog
run ./prog
$READELF --debug-dump=Ranges prog.debug | sed -n '1,/End of list/p' >first_list
for place in kept_a:2 kept_b:4; do
    address=$(printf %x "$(symbol_address prog.debug ${place%:*})")
    expect_match "^ *[0-9a-f]+ 0*$address " cat first_list
    expect_match "lib.c:${place#*:}\$" $ADDR2LINE -e prog $address
done
