# A map goes to a file, a directory or standard output, is the same for any threads, and changes no output.
gild_only
empty_main
$CC -static main.o -o prog
mv prog plain
mkdir maps
$CC -static main.o -Wl,-Map=maps,--cref,--threads=1 -o prog
$CC -static main.o -Wl,-Map=%.txt,--cref,--threads=4 -o prog
$CC -static main.o -Wl,-M,--cref -o prog >printed
cmp maps/prog.map prog.txt
cmp maps/prog.map printed
cmp prog plain
expect_match '^Cross Reference Table' cat printed
expect_error no/such -- $CC main.o -Wl,-Map=no/such/map -o other
$LD -r main.o -Map=partial.map -o partial.o
expect_match '^ +0x0+ +main$' cat partial.map
