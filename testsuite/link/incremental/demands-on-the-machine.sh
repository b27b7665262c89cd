# A program stops asking for what none of its objects needs any more.
gild_only
printing_main
link=(main.o value.o other.o -o prog)
value_object 1

if on x86_64; then
    compile other.c -fPIC -march=x86-64-v4 -mneeded <<<'int other;'
    expect_full_link '' "${link[@]}"
    expect_match x86-64-v4 $READELF --notes prog
    compile other.c -fPIC <<<'int other;'
    expect_full_link 'other.o .*processor' "${link[@]}"
    expect_no_match x86-64-v4 $READELF --notes prog
elif on sparc64 sparc32; then
    compile other.s -Wa,-Av9b <<<'.text; other: bmask %o0, %o1, %o2'
    expect_full_link '' "${link[@]}"
    expect_match vis2 $READELF --arch-specific prog
    compile other.s <<<'.text; other: nop'
    expect_full_link 'other.o .*processor' "${link[@]}"
    expect_no_match vis2 $READELF --arch-specific prog
fi

# The loader writes to the code for as long as some object has it do so.
((WORD_SIZE == 8)) && word=.quad || word=.long
link=(-pie "-Wl,-z,notext" "${link[@]}")
compile other.s <<<".text; .balign 8; other: $word other"
expect_full_link '' "${link[@]}"
value_object 2
expect_update "${link[@]}"
expect_match TEXTREL $READELF --dynamic prog
expect_output 2 run ./prog
compile other.s <<<".text; .balign 8; other: $word 0"
expect_update "${link[@]}"
expect_no_match TEXTREL $READELF --dynamic prog
