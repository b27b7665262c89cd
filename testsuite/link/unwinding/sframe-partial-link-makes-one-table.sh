# -r merges the SFrame tables of its inputs into one, without dropped copies of an inline function, so that
# readers see every function and GNU ld can link the result.
only_on x86_64 aarch64
unlike_gnu_ld "GNU ld 2.40 loses the addresses"
shared='inline int shared(int x) { return x + 1; }'
compile a.cc -Wa,--gsframe <<<"$shared"' extern "C" int first(int x) { return shared(x); }'
compile b.cc -Wa,--gsframe <<<"$shared"' extern "C" int second(int x) { return shared(x); }'
compile main.c -Wa,--gsframe <<<'int first(int), second(int); int main(void) { return first(1) + second(2); }'
$LD -r a.o b.o -o both.o
$LD -r --sort-section=alignment main.o both.o -o all.o
expect_match 'Num FDEs: 3' $READELF --sframe both.o
expect_match 'Num FDEs: 4' $READELF --sframe all.o

frames='^sp\+8 sp\+16 fp\+16 sp\+8 $'
on x86_64 || frames='^sp\+0 sp\+(16|32) sp\+0 $'
mkdir unmarked
$CC all.o -o prog
$GNU_CC all.o -o unmarked/prog
for program in prog unmarked/prog; do
    expect_status 5 run ./$program
    $READELF --sframe $program >table
    for name in main first second _Z6sharedi; do
        grep -A"$(on x86_64 && echo 5 || echo 4)" "pc = $(printf 0x%x "$(symbol_address $program $name)")," table >rows
        expect_match "$frames" awk '/p\+/ { printf "%s ", $2 }' rows
    done
done
