# A map may have sections and no symbol. Under UBSan, the empty list of symbols must not be indexed.
compile nameless.s <<<'.data; .long 1'
$LD -shared nameless.o -Map=map -o nameless.so
expect_match '\.data .* nameless\.o' cat map
