# A common symbol keeps room of its own, and is as large as all of its users think.
gild_only
printing_main
value_object 1
compile large.c -fPIC <<<'int unrelated;'
link=(main.o value.o large.o -o prog)
expect_full_link '' "${link[@]}"

# The second object holds the block, as its definition is the larger.
compile value.c -fPIC -fcommon <<<'int block[1]; int fill(void); int value(void) { block[0] = 7; fill(); return block[0]; }'
compile large.c -fPIC -fcommon <<<'int block[8]; int fill(void) { return 0; }'
expect_update "${link[@]}"
expect_output 7 run ./prog
compile large.c -fPIC -fcommon <<<'int block[8], other[8]; int fill(void) { return other[0] = 9; }'
expect_update "${link[@]}"
expect_output 7 run ./prog

# The block grows and shrinks with its largest definition, whichever object has that.
for sizes in '1 20' '30 20' '2 20' '2 3'; do
    read -r first second <<<"$sizes"
    compile value.c -fPIC -fcommon <<<"int block[$first]; int fill(void); int value(void) { fill(); return block[0]; }"
    compile large.c -fPIC -fcommon <<<"int block[$second]; int fill(void) { return block[0] = $second; }"
    expect_update "${link[@]}"
    expect_output "$second" run ./prog
    expect_match " $((4 * (first > second ? first : second))) OBJECT .* block$" $READELF -sW prog
done

# A library that becomes needed uses the program's block, and all of its own size.
shared_library libblock.so -fcommon <<<'int block[64]; int last(void) { return block[63]; }'
compile small.c -fPIC -fcommon <<<'int block[1];'
value_object 1
link=("-Wl,--as-needed" main.o value.o small.o ./libblock.so -o prog)
$CXX "${link[@]}" -Wl,--incremental
compile value.c -fPIC <<<'int last(void); int value(void) { return last(); }'
$CXX "${link[@]}" -Wl,--incremental
expect_match ' 256 OBJECT .* block$' $READELF --dyn-syms prog
