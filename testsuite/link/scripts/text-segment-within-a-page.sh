# A program whose -Ttext-segment is not the start of a page can still be mapped.
empty_main
$CC -no-pie main.o -Wl,-Ttext-segment=0x10000240 -o prog
run ./prog
