# Of the groups with one signature the first is kept whole, and no byte of the others.
for name in first later; do
    compile $name.s <<EOF
.section .rodata.word,"aG",@progbits,word,comdat
.globl word
word: .string "$name-word"
.section .rodata.companion,"aG",@progbits,word,comdat
.string "$name-companion"
EOF
done
compile main.c -fPIC <<<'int puts(const char *); extern char word[]; int main(void) { puts(word); }'
$CC main.o first.o later.o -o prog
expect_output first-word run ./prog
expect_output 1 count_text prog first-companion
expect_output 0 count_text prog later-
