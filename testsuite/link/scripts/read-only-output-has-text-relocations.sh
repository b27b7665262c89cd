# READONLY takes away the permission that the loader needs to relocate a pointer, so it has to be told.
compile pointer.c -fPIC <<<'extern int target; int *pointer = &target;'
echo 'SECTIONS { .pointers (READONLY) : { *(.data .data.*) } } INSERT AFTER .text;' >script.ld
$LD -shared pointer.o -T script.ld -o libpointer.so
expect_match TEXTREL $READELF -d libpointer.so
