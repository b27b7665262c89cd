# -r leaves symbols undefined, weak, hidden, common and thread-local as they were; -d allocates commons.
compile a.c -fcommon -fPIC <<'EOF'
int tally[2];
__thread int own = 5;
extern int missing __attribute__((visibility("hidden")));
__attribute__((weak)) int optional(void);
__attribute__((visibility("hidden"))) int total(void) { return tally[1] + own + missing + (optional != 0); }
EOF
compile b.c -fcommon -fPIC <<<'int tally[8] __attribute__((aligned(64))); __thread int other = 30;'
compile main.c -fPIC <<<'int missing = 7, total(void); extern __thread int other; int main(void) { return total() + other; }'
$LD -r b.o a.o -o both.o
expect_match '0*40 +32 OBJECT +GLOBAL +DEFAULT +COM tally' $READELF -s both.o
expect_match 'GLOBAL +HIDDEN +UND missing' $READELF -s both.o
expect_match 'WEAK +DEFAULT +UND optional' $READELF -s both.o
expect_match 'GLOBAL +HIDDEN +[0-9]+ total' $READELF -s both.o
$CC main.o both.o -o prog
expect_status 42 run ./prog
$LD -r -d a.o b.o -o defined.o
expect_match ' B tally' $NM defined.o
