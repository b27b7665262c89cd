# --error-handling-script gets each missing library and symbol as one argument, and the link still fails.
only_on x86_64
compile main.c <<<'int absent(void); int main(void) { return absent(); }'
printf '#!/bin/sh\necho "$#,$1,$2" >>calls\n' >advise
chmod +x advise
expect_error absent -- $CC main.o -Wl,--error-handling-script=./advise -o prog
expect_error 'a b' -- $CC main.o '-la b;c' -Wl,--error-handling-script=./advise -o prog
expect_output $'2,undefined-symbol,absent\n2,missing-lib,a b;c' cat calls
expect_error absent no-such-script -- $CC main.o -Wl,--error-handling-script=./no-such-script -o prog

# It runs once, although a failed update is followed by a full link.
compile absent.c <<<'int absent(void) { return 0; }'
link=(main.o absent.o "-Wl,--incremental,--error-handling-script=./advise" -o prog)
$CC "${link[@]}"
rm calls
expect_error other -- $CC "${link[@]}" -lother
compile absent.c <<<'int other(void); int absent(void) { return other(); }'
expect_error other -- $CC "${link[@]}"
expect_output $'2,missing-lib,other\n2,undefined-symbol,other' cat calls
