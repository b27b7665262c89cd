# --no-print-map-discarded leaves the dropped sections out of the map.
bare_start
compile dead.c -ffunction-sections <<<'void dead(void) {}'
expect_match '\.text\.dead' $LD start.o dead.o --gc-sections -M -o prog
expect_no_match '\.text\.dead' $LD start.o dead.o --gc-sections -M --no-print-map-discarded -o prog
