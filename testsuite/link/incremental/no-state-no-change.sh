# Where no state is kept, --incremental changes no byte of the output.
gild_only
inline='inline int shared(int x) { return x + 1; }'
compile one.cc -fPIC -g <<<"$inline int one() { return shared(1); }"
compile two.cc -fPIC -g <<<"$inline int two() { return shared(2); }"
compile entries.c -fPIC <<<'int entry __attribute__((section("set"))) = 1; extern int __start_set[];
    int *first(void) { return __start_set; }'
compile got.s <<<'.section .got,"aw"; .long 0, 0'
echo 'OUTPUT_FORMAT(binary)' >binary.ld
echo 'extra = 1;' >assigns.ld
ln -s elsewhere.d symbolic.d
while read -ra arguments; do
    $LD -shared one.o two.o "${arguments[@]}" -o out
    mv out out.plain
    expect_match 'no state is kept' $LD -shared one.o two.o "${arguments[@]}" -o out --incremental --stats
    cmp out out.plain
    rm out out.plain
done <<'END'
--icf=all
--size-map=map
--emit-relocs
assigns.ld
binary.ld
entries.o --gc-sections -z start-stop-gc
got.o
--dependency-file=symbolic.d
END
$LD -shared one.o two.o -o plain.so
$LD -shared one.o two.o -o /dev/stdout --incremental | cmp - plain.so
$LD -shared one.o <(cat two.o) -o piped.so --incremental
cmp piped.so plain.so
