# glibc cuts the default script out of what --verbose prints, insists that it is not empty, and links with it.
gild_only
$CC -shared -nostdlib -Wl,--verbose | sed '/^=========/,/^=========/!d; /^=========/d' >default.ld
test -s default.ld
compile lib.c -fPIC <<<'int value = 1; int function(void) { return value; }'
# Under a script, AArch64 code is not relaxed.
! on aarch64 || CC+=' -Wl,--no-relax'
$CC -shared lib.o -o usual.so
$CC -shared lib.o -T default.ld -o scripted.so
cmp usual.so scripted.so
