# As with gold, a library exports _end, _edata and __bss_start if its version script gives them a version.
unlike_gnu_ld 'it defines them only if something refers to them'
compile a.c -fPIC <<<'int variable = 1;'
echo 'V1 { global: *; };' >all.map
echo 'V1 { global: variable; _edata; local: *; };' >some.map
echo '{ global: *; };' >unnamed.map
for name in all some unnamed; do
    $CC -shared a.o -Wl,--version-script=$name.map,--no-undefined-version -o $name.so
done
for name in _end _edata __bss_start; do
    expect_match " $name@@V1" $NM -D --defined-only all.so
done
expect_match ' _edata@@V1' $NM -D --defined-only some.so
expect_no_match ' _end' $NM -D some.so
expect_no_match ' _end' $NM -D unnamed.so

# A program still has an end of its own.
compile main.c -fPIC <<<'extern char _end[]; extern int variable; static char zeros[64];
int main(void) { return variable + ((unsigned long)_end - (unsigned long)zeros < 4096); }'
$CC main.o ./all.so -o prog
expect_status 2 run ./prog
