# Rust puts a mergeable .debug_gdb_scripts beside main(). Its object may change while that section does not.
gild_only
printing_main
with_script() {
    compile "$1.c" -fPIC <<EOF
__asm__(".pushsection .debug_gdb_scripts, \"aMS\", @progbits, 1; script: .asciz \"\\\\001$2\"; .popsection");
extern const char script[] __attribute__((visibility("hidden")));
int $1(void) { return script[1] + $3; }
EOF
}
with_script other a.py 0
with_script value a.py 0
link=(main.o other.o value.o -o prog)
expect_full_link '' "${link[@]}"
for number in 1 2; do
    with_script other a.py $number
    expect_update "${link[@]}"
    with_script value a.py $number
    expect_update "${link[@]}"
    expect_output $((97 + number)) run ./prog
done
expect_equal 1 "$(count_text prog a.py)"
with_script value b.py 0
expect_full_link 'other contents' "${link[@]}"
expect_output 98 run ./prog
