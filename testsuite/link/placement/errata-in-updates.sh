# An update patches the errata in the code that it links, and follows a symbol that a patched instruction names.
only_on aarch64
gild_only
# reader NAME WORDS: NAME.o has a function that returns `value`, with the sequence after so many more words.
reader() {
    compile "$1.s" <<EOF
    .globl $1
    .p2align 12
$1:
    b 1f
    .skip 0xff0 + 4 * $2
1:  adrp x1, value
    str xzr, [sp, #-16]
    ldr w0, [x1, :lo12:value]
    ret
EOF
}
value() {
    compile value.s <<<".data; .p2align 2; .skip $1; .globl value; value: .long $2"
}
compile main.c -fPIE <<<'int first(void), second(void); int main(void) { return first() + second(); }'
reader first 1
reader second 0
value 4 1
link=(main.o first.o second.o value.o "-Wl,--fix-cortex-a53-843419" -o prog)
check() {
    expect_status "$1" run ./prog
    expect_equal "$(count_errata prog)" "0 0"
}
$CXX "${link[@]}" -Wl,--incremental
check 2
for words in 1 2 0 1; do
    reader second $words
    expect_update "${link[@]}"
    check 2
done
value 40 21
expect_update "${link[@]}"
check 42

# With thunks there are only full links.
code_filler filler 100 100
for number in 3 4; do
    value 40 $number
    expect_match 'no state is kept: .*thunks' $CXX main.o filler.o "${link[@]:1}" -Wl,--incremental,--stats
    expect_status $((2 * number)) run ./prog
done
