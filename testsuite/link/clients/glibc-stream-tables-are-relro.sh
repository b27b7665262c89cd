# glibc 2.36 protects its stdio function tables by editing GNU ld's default script. gild has no such
# script, so it must protect them unasked.
unlike_gnu_ld "GNU ld needs the edited script"
shared_library libstreams.so <<'END'
void flush(void) {}
__attribute__((section("__libc_IO_vtables"))) void (*const file_jumps[])(void) = { flush };
END
expect_equal R "$(segment_flags libstreams.so GNU_RELRO "$(symbol_address libstreams.so file_jumps)")"
