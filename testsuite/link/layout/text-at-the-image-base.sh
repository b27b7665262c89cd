# -Ttext may name the address at which the headers and tables would be. They move below it, and the program runs.
unlike_gnu_ld 'it reports an overlap'
only_on x86_64 i386 sparc64 # On 32-bit SPARC, nothing can be mapped below the usual address.
compile main.c -fPIC <<<'const char filler[300000] = { 7 }; int main(void) { return *(volatile char *)filler; }'
$CC -no-pie main.o -o usual
address=$(($(section_address usual .interp) & ~0xfff))
$CC -no-pie main.o -Wl,-Ttext="$(printf %x $address)" -o prog
expect_status 7 run ./prog
expect_that "$(section_address prog .text) == address && $(section_address prog .interp) < address"
