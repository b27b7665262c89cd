# Users keep stubs, so every release must read this record. Do not update it: add a test for a new format.
gild_only
bare_start
cat >stub <<'END'
directory 0000000000000001
.
argument 000000000000000e
@/tmp/ccSaved1
variable 000000000000000b
COLLECT_GCC
later 0000000000000014
a field to pass over
file 000000000000000d
/tmp/ccSaved1
contents 000000000000001c
start.o
--defsym=recorded=77
gild-deferred 0000000000000001 00000000000000f3 b239ec41f19caade
END
expect_equal 77 "$(symbol_address "$($LD --link-deferred stub)" recorded)"
