# A run path may use $LIB, and an absolute one lies within the sysroot.
bare_start
lib=lib$((WORD_SIZE == 8 ? 64 : 0))
lib=${lib%0}
mkdir -p "root/opt/$lib"
shared_library "root/opt/$lib/liblower.so" -nostdlib <<<'int lower(void) { return 0; }'
shared_library libupper.so -nostdlib -L"root/opt/$lib" -llower -Wl,-rpath,"/opt/\$LIB" \
    <<<'int lower(void); int upper(void) { return lower(); }'
$LD start.o libupper.so --fatal-warnings --sysroot="$PWD/root" -o found
expect_error liblower.so -- $LD start.o libupper.so -o prog
