# -r --gc-sections keeps what -u names, and refuses to drop everything.
compile a.c -ffunction-sections <<<'int helper(void) { return 6; } int kept(void) { return helper(); } int gone(void) { return 1; }'
compile main.c <<<'int kept(void); int main(void) { return kept(); }'
$LD -r --gc-sections -u kept a.o -o small.o
expect_no_match gone $NM small.o
$CC main.o small.o -o prog
expect_status 6 run ./prog
expect_error 'gc-sections' -- $LD -r --gc-sections a.o
