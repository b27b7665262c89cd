# --shuffle-sections reorders the sections that match, in the same way for the same seed.
unlike_gnu_ld 'it lacks the option'
{
    for i in $(seq 20); do echo "int step$i(void) { return $i; } int data$i = $i;"; done
    echo 'int main(void) { return step20() + data3; }'
} | compile main.c -O0 -ffunction-sections -fdata-sections
order() { # order NAME OPTION
    $CC main.o "-Wl,$2" -o prog
    expect_status 23 run ./prog
    $NM -n prog | sed -n "s/.* $1\([0-9][0-9]*\)\$/\1/p" | xargs
}
expect_equal "$(order step --reverse-sections)" "$(seq 20 -1 1 | xargs)"
expect_equal "$(order step '--shuffle-sections=.text.step?=-1')" "$({ seq 9 -1 1; seq 10 20; } | xargs)"
expect_equal "$(order data '--shuffle-sections=.text*=7')" "$(seq 20 | xargs)"
seven=$(order step '--shuffle-sections=.text*=7')
expect_equal "$(order step --shuffle-sections=7)" "$seven"
eight=$(order step --shuffle-sections=8)
[[ $eight != "$seven" ]]
expect_error "'x' is not a number" -- $CC main.o -Wl,--shuffle-sections=x -o failed
