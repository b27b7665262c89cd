# As ld, gild names an indirect library that it cannot find, and what is undefined for want of it.
indirect_callback deep
expect_error 'liblower.so, needed by ./libupper.so, not found' "undefined reference to .lower" -- \
    $CC_AS_LD main.o ./libupper.so -o prog
$CC_AS_LD main.o ./libupper.so -Wl,--allow-shlib-undefined,--fatal-warnings -o allowed
$CC_AS_LD -shared -Wl,--no-as-needed,--fatal-warnings,-z,defs ./libupper.so -o libtop.so
expect_error liblower.so -- \
    $CC_AS_LD -shared -Wl,--no-as-needed,--no-allow-shlib-undefined ./libupper.so -o prog
