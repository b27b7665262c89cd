# The options that rustc, Go, libtool and Meson pass are accepted without a word.
empty_main
for options in -z,noexecstack,-z,relro,-z,now,-O1,--strip-debug,--gc-sections -export-dynamic \
    --as-needed,--no-undefined -rpath,/opt/lib: -rpath-link,/opt/lib -nostdlib --sort-common; do
    expect_no_match . $CC main.o -Wl,$options -o prog
    run ./prog
done
