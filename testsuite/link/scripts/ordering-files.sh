# Listed symbols come first in their order, listed sections last, and the prefixes of .text can be kept.
source "${TEST_SCRIPT%/*}/common.bash"
gild_only
compile main.c -O -fPIC -fno-inline -ffunction-sections <<'EOF'
static int one(int x) { return x + 1; }
int two(int x) { return x * 2; }
__attribute__((section(".text.unlikely.three"))) int three(int x) { return x - 3; }
__attribute__((section(".text.hot.four"))) int four(int x) { return x ^ 4; }
int main(int count, char **unused) { return four(three(two(one(count)))); }
EOF
order() {
    $CC main.o "$@" -o prog
    expect_status 5 run ./prog
    $NM -n prog | awk '$3 ~ /^(one|two|three|four|main)$/ { print $3 }' | xargs
}
expect_equal 'three four one two main' "$(order)"
printf 'main\r\n# A comment\n four \none' >symbols
expect_equal 'main four one three two' "$(order -Wl,--symbol-ordering-file=symbols)"
printf '*.two\n.text.unlikely*\n' >sections
expect_equal 'four one main two three' "$(order -Wl,--section-ordering-file=sections)"
expect_equal 'four one two main three' "$(order -Wl,-z,keep-text-section-prefix)"
expect_that "$(section_address prog .text.hot) == $(symbol_address prog four)"
expect_equal 'four one two main three' "$(order -Wl,-z,text-unlikely-segment)"
expect_match '^ +[0-9]+ +\.text\.unlikely $' $READELF -l prog

echo absent >symbols
expect_match "warning: .*'absent'" $CC main.o -Wl,--symbol-ordering-file=symbols -o prog
expect_no_match warning $CC main.o -Wl,--symbol-ordering-file=symbols,--no-warn-symbol-ordering -o prog
