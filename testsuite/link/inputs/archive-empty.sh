# An archive without members is accepted, also under --whole-archive.
empty_main
echo '!<arch>' >libempty.a
$CC main.o -L. -lempty -Wl,--whole-archive libempty.a -Wl,--no-whole-archive -o prog
run ./prog
