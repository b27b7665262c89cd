# Build systems probe for options by linking to a null device, which must succeed and stay a device.
only_on x86_64
if ! { mknod null c 1 3 && echo >null; }; then
    ((EUID != 0)) || skip "cannot make a null device"
    ln -s /dev/null null
fi
empty_main
$CC main.o -o null
test -c null
