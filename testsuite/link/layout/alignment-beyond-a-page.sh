# A section aligned beyond the page size passes its alignment on to its segment, for the loader to honour.
shared_library lib.so <<<'char wide[8] __attribute__((aligned(0x200000))) = "wide";'
expect_that "$(symbol_address lib.so wide) % 0x200000 == 0"
expect_match 'LOAD .* 0x200000$' $READELF -l lib.so
