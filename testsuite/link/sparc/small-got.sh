# -fpic reaches 4 KiB of GOT in 64-bit code, and 8 KiB in 32-bit code. More is an error.
only_on sparc64 sparc32
library() {
    {
        seq "$1" | sed 's/.*/int data_& = &;/'
        echo 'int sum(void) { return 0'
        seq "$1" | sed 's/.*/+ data_&/'
        echo '; }'
    } | compile lib.c -fpic
    $CC -shared lib.o -o "lib$1.so"
}
count=$((WORD_SIZE == 8 ? 490 : 2000))
library $count
compile main.c <<<"int sum(void); int main(void) { return sum() != $((count * (count + 1) / 2)); }"
$CC main.o ./lib$count.so -o prog
run ./prog
expect_error R_SPARC_GOT13 -- library $((count + 50))
