# Reports cover the members pulled in both before and after link-time optimization, and name no temporary input.
gild_only
only_on x86_64
compile main.c -flto -O2 <<<'int ir(void), native(void); int main(int n, char **w) { return ir() + native() + ((__int128)n << 70) / (long)w; }'
compile ir.c -flto <<<'int ir(void) { return 0; }'
compile native.c <<<'int native(void) { return 0; }'
$AR rcs libparts.a ir.o native.o
$CC -flto main.o libparts.a -Wl,--why-extract=why,-Map=map,--dependency-file=rules -o prog
expect_output $'ir\nnative\n__divti3' cut -f3 <(tail -n +2 why)
expect_match '^libparts.a\(native.o\) +main.o \(native\)$' cat map
expect_no_match whole-archive cat map
expect_no_match ltrans cat rules
