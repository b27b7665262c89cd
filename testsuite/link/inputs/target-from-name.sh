# With no -m and no ELF input, a prefixed name of the linker tells the target.
only_on x86_64 i386 aarch64 sparc64
gild_only
ln -s "$LINKER" "$TRIPLET-ld.gold"
printf '*' >answer
"./$TRIPLET-ld.gold" -r -b binary answer -o answer.o
compile main.c <<<'extern char _binary_answer_start[]; int main(void) { return _binary_answer_start[0]; }'
$CC main.o answer.o -Wl,-z,noexecstack -o prog
expect_status 42 run ./prog
expect_output "$($LD --print-output-format)" "./$TRIPLET-ld.gold" --print-output-format
