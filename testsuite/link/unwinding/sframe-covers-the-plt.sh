# The SFrame table describes the PLT's header, and its entries as one block that repeats.
only_on x86_64
compile main.c -Wa,--gsframe <<<'int puts(const char *); int main(void) { return puts("") < 0; }'
$CC main.o -o prog
$READELF --sframe prog >table
plt=$(section_address prog .plt)
expect_match "pc = $(printf %#x $((plt))), size = 16 " cat table
expect_match "$(printf %x $((plt + 6))) +sp\+24 " cat table
expect_match "pc = $(printf %#x $((plt + 16))), " cat table
expect_match '0000b +sp\+16 ' cat table
