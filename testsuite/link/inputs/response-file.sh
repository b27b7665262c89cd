# @FILE is replaced by the file's words, which may be quoted and may name another @FILE.
bare_start
compile 'two words.c' <<<'int spaced = 1;'
echo '"two words.o" --defsym=nested=0x1234' >inner
printf 'start.o\n@inner\n-o prog\n' >outer
$LD @outer
expect_output $((0x1234)) symbol_address prog nested
expect_match ' spaced$' $NM prog
