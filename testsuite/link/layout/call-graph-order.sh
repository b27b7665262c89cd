# Hot functions come first, each after the function that calls it most.
gild_only
{
    for name in cold d c b a; do echo "int f_$name(void) { return 1; }"; done
    echo 'int main(void) { return f_a(); }'
} | compile main.c -O0 -ffunction-sections
order() {
    $CC "$@" -o prog
    expect_status 1 run ./prog
    $NM -n prog | sed -n 's/.* f_//p' | xargs
}
printf 'f_a f_c 100\r\nf_b f_c 5\nf_c f_d 50\nf_d f_a 1' >calls
expect_equal "$(order main.o -Wl,--call-graph-ordering-file=calls)" 'a c d b cold'
echo 'f_a f_c' >bad
expect_error 'CALLER CALLEE COUNT' -- $CC main.o -Wl,--call-graph-ordering-file=bad -o failed
expect_error 'also an input' -- $CC main.o -Wl,--call-graph-ordering-file=calls,-Map=calls -o failed

if on x86_64 i386 aarch64; then
    printf '.cg_profile f_%s, f_%s, %s\n' a c 100 b c 5 c d 50 >profile.s
    clang --target="$TRIPLET" -c profile.s -Wa,--noexecstack
    expect_equal "$(order main.o profile.o -Wl,--call-graph-profile-sort)" 'a c d b cold'
    expect_equal "$(order main.o profile.o -Wl,--call-graph-profile-sort=none)" 'cold d c b a'
fi
