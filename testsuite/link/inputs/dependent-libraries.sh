# The libraries in a linked object's .deplibs are searched after all other inputs.
unlike_gnu_ld 'it ignores .deplibs'
naming() { # naming OBJECT LIBRARY CODE
    compile "$1.c" -fPIC <<<"asm(\".pushsection .deplibs,\\\"MS\\\",%0x6fff4c04,1; .asciz \\\"$2\\\"; .popsection\"); $3"
}
naming main gear 'int gear(void); int main(void) { return gear(); }'
naming gear libaxle.so 'int axle(void); int gear(void) { return axle() + 1; }'
naming unused absent 'int unused;'
shared_library libaxle.so <<<'int axle(void) { return 5; }'
$AR rcs libgear.a gear.o unused.o
expect_output '' $CC main.o -L. -Wl,-rpath,"$PWD" -o prog
expect_status 6 run ./prog
expect_error 'undefined.*gear' -- $CC main.o -L. -Wl,--no-dependent-libraries -o failed
expect_error "main.o: cannot find the library 'gear'" -- $CC main.o -o failed

# A given input wins, and then the link does not need the named library.
compile own.c <<<'int gear(void) { return 9; }'
$CC main.o own.o -L. -o prog
expect_status 9 run ./prog
$CC main.o own.o -Wl,--fatal-warnings -o prog

# An update notices a new name.
compile edited.c <<<'int main(void) { return 1; }'
$CC edited.o -L. -Wl,-rpath,"$PWD",--incremental -o updated
cp main.o edited.o
$CC edited.o -L. -Wl,-rpath,"$PWD",--incremental -o updated
expect_status 6 run ./updated
