# An object cannot use an indirect library, and the message says which to add.
indirect_callback deep
compile extra.c <<<'int lower(void); int extra(void) { return lower(); }'
expect_error liblower.so 'DSO missing from command line' -- \
    $CC_AS_LD main.o extra.o ./libupper.so -Wl,-rpath-link,deep -o prog
