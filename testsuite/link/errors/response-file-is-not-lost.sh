# A response file stays protected when later options change what its path means.
gild_only
mkdir sub
echo 'int value;' | $CC -xc -c - -o sub/a.o
echo '-r a.o' >args
expect_error 'the output, ../args, is also an input' -- "$LINKER" -C sub @args -o ../args
expect_error 'the map, ../args, is also an input' -- "$LINKER" -C sub @args -o out -Map=../args
expect_output '-r a.o' cat args

echo '--substitute-input=sub/a.o=b.o -r b.o' >args
expect_error 'the output, args, is also an input' -- "$LINKER" @args -o args
expect_match '^--substitute-input' cat args
