# Options add program headers, or leave out PT_GNU_STACK or the section headers. The program still runs.
gild_only
compile main.c -g <<<'int value = 5; int main(void) { return value; }'
$CC main.o -Wl,--spare-program-headers=3,-z,nognustack -o prog
expect_status 5 run ./prog
expect_equal 3 "$($READELF -lW prog | grep -c '^ *NULL')"
expect_no_match GNU_STACK $READELF -lW prog
expect_error 'at most 1000' -- $CC main.o -Wl,--spare-program-headers=1001 -o failed

mkdir unmarked
$CC main.o -Wl,-z,nosectionheader,--compress-debug-sections=zlib -o unmarked/bare
expect_status 5 run unmarked/bare
expect_match 'no sections' $READELF -S unmarked/bare
read -r offset size < <($READELF -lW unmarked/bare | awk '/^ *LOAD/ { last = $2 " " $5 } END { print last }')
expect_that "$(stat -c %s unmarked/bare) == $offset + $size"
expect_error nosectionheader -- $LD -r main.o -z nosectionheader -o failed
