# RELRO covers the dynamic section and the constructor list, and under -z now the PLT's slots too.
only_on x86_64 i386
compile main.c <<<'int puts(const char *); int main(void) { puts("called"); }'
protection_of_slot() {
    segment_flags $1 GNU_RELRO "0x$($READELF -r $1 | awk '/ puts/ { print $1 }')"
}
$CC main.o -Wl,-z,lazy -o lazy
for section in .dynamic .init_array .got; do
    expect_output R segment_flags lazy GNU_RELRO "$(section_address lazy $section)"
done
expect_output none protection_of_slot lazy
$CC main.o -Wl,-z,now -o eager
expect_output R protection_of_slot eager
expect_output called run ./eager
