# -u pulls an archive member, and is no error if nothing defines the name.
compile extra.c <<<'int extra;'
$AR rcs lib.a extra.o
empty_main
$CC main.o lib.a -o without
expect_no_match ' extra$' $NM without
$CC main.o lib.a -Wl,-u,extra,--undefined=nowhere -o with
expect_match ' B extra$' $NM with
