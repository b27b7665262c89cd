# The linker runs under valgrind, which finds no fault in it.
gild_only
only_on x86_64
needs_dynamic_build
[[ $($NM "$LINKER") != *__[at]san_init* ]] || skip 'valgrind cannot run a sanitized linker'
bare_start
compile large.c -g <<<'char large[2 << 20] = { 1 };'
options=(start.o large.o --build-id --threads=2 --compress-debug-sections=zlib)
$LD "${options[@]}" -o expected
echo old >prog
valgrind -q --error-exitcode=9 "$LINKER" "${options[@]}" -o prog
cmp expected prog
