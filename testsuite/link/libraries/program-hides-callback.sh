# As ld, gild refuses a program that hides what a library needs, and names the symbol.
indirect_callback deep
compile hidden.c -fvisibility=hidden <main.c
expect_error callback liblower.so -- $CC_AS_LD hidden.o ./libupper.so -Wl,-rpath-link,deep -o prog
expect_error callback liblower.so -- \
    $CC_AS_LD hidden.o -Wl,--no-as-needed ./libupper.so -Ldeep -llower -o prog
