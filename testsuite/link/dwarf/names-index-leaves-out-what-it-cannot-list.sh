# A debugger trusts an index for the units that it lists. So a unit whose names are not all known is not listed.
source "${TEST_SCRIPT%/*}/common.bash"
compile whole.c -gdwarf-5 -fPIC <<<'int whole;'
compile gone.c -gdwarf-5 -gsplit-dwarf -fPIC <<<'int gone;'
rm gone.dwo
expect_match 'warning: gone.o: .*gone.dwo: No such file.*\.debug_names leaves it out' \
    bash -c "$LD -shared --debug-names gone.o whole.o -o lib.so 2>&1"
expect_match 'CU count: 1$' llvm-dwarfdump-19 --debug-names lib.so
expect_output 'int base_type'$'\n''whole variable' indexed_names lib.so

compile types.c -gdwarf-4 -fdebug-types-section -fPIC <<<'struct point { int x; } origin;'
expect_match 'warning: --debug-names: types.o has type units in .debug_types' \
    bash -c "$LD -shared --debug-names types.o whole.o -o lib.so 2>&1"
expect_no_match debug_names $READELF -S lib.so
