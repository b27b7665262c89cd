# With -z max-page-size, every segment's address and file offset agree modulo that size.
empty_main
$CC main.o -Wl,-z,max-page-size=0x40000 -o prog
run ./prog
$READELF -l prog | grep ' LOAD ' >segments
while read -r _ offset address rest; do
    expect_that "($address - $offset) % 0x40000 == 0 && ${rest##* } == 0x40000"
done <segments
