# By default a program runs with pages of 4, 16 and 64 KiB, and its RELRO part ends on a page of each size.
only_on aarch64
compile main.c -fPIC <<<'int data = 3, zeros[5000]; const char text[] = "\4"; int main(void) { return data + text[zeros[4999]]; }'
check_segments() {
    local type offset address size listing
    listing=$($READELF -l prog)
    while read -r type offset address _ _ size _; do
        [[ $type != LOAD ]] || expect_that "($address - $offset) % $1 == 0"
        [[ $type != GNU_RELRO ]] || expect_that "($address + $size) % $1 == 0"
    done <<<"$listing"
    expect_match "LOAD.* $1\$" cat <<<"$listing"
}
for mode in "${ALL_MODES[@]}"; do
    $CC $mode main.o -o prog
    check_segments 0x10000
    expect_status 7 run ./prog
done
for size in 0x1000 0x4000; do
    $CC main.o -Wl,-z,max-page-size=$size -o prog
    check_segments $size
    expect_status 7 run ./prog
done
