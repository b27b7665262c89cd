# Under gold's name, the banner satisfies the patterns by which build tools recognise gold.
only_on x86_64
gild_only
for option in --version -v -V; do
    "$LINKER_DIR/ld.gold" $option >banner
    expect_match '^GNU gold' head -n 1 banner                         # Meson, glibc, GHC
    expect_match 'GNU gold \([^)]+\) [0-9.]+$' head -n 1 banner       # CMake
    expect_match '^[^0-9)]* 2\.[0-9]+\) 1\.(1[4-9]|[2-9][0-9])$' head -n 1 banner # GCC, Meson, glibc
    expect_match '^gild [0-9]+\.[0-9]+' cat banner
    expect_no_match 'LLD|mold|GNU ld' cat banner
done
expect_match elf_x86_64 "$LINKER_DIR/ld.gold" -V
