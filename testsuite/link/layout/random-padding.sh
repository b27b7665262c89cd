# Each seed of --randomize-section-padding gives its own layout of a working program, and the same one each time.
gild_only
{
    for number in {1..100}; do echo "int v$number = 1; int f$number(void) { return v$number; }"; done
    echo "int main(void) { return $(printf 'f%d() + ' {1..100}) 0; }"
} | compile main.c -ffunction-sections -fdata-sections
span() { echo $(($(symbol_address "$1" v100) - $(symbol_address "$1" v1))); }
for name in 1 2 2again; do
    $CC main.o -Wl,--randomize-section-padding=${name%again} -o $name
    expect_status 100 run ./$name
    expect_that "$(span $name) > 99 * 4"
done
cmp 2 2again
expect_status 1 cmp -s 1 2
