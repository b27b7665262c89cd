# A symbol that --defsym assigns follows the symbols that it is made from.
gild_only
compile main.c -fPIC <<'EOF'
#include <stdio.h>
int alias(void);
extern int second, number;
int *volatile pointers[] = { &second, &number };
int main(void) { printf("%d %d %d\n", alias(), *pointers[0], (int)(long)pointers[1]); }
EOF
link=(main.o value.o -o prog "-Wl,--defsym=alias=value,--defsym=second=table+4,--defsym=number=6*7")
compile value.c -fPIC <<<'int table[2] = { 1, 2 }; int value(void) { return 3; }'
expect_full_link '' "${link[@]}"
expect_output '3 2 42' run ./prog
compile value.c -fPIC <<<'int table[9] = { 4, 5 }; int value(void) { return table[0] + table[1] + table[8]; }'
expect_update "${link[@]}"
expect_output '9 5 42' run ./prog
expect_equal "$(symbol_address prog alias)" "$(symbol_address prog value)"

# An alias has the visibility of its original only as long as it is not exported.
compile value.c -fPIC <<<'int table[2]; __attribute__((visibility("hidden"))) int value(void) { return 3; }'
shared_library libuser.so <<<'int other(void) { return 0; }'
link+=("-Wl,--no-as-needed" ./libuser.so)
$CXX "${link[@]}" -Wl,--incremental
shared_library libuser.so <<<'int alias(void); int other(void) { return alias(); }'
$CXX "${link[@]}" -Wl,--incremental
$CXX "${link[@]}" -o full
expect_equal "$(exported_symbols prog | grep alias)" "$(exported_symbols full | grep alias)"

# It stays hidden if it replaces a definition that --exclude-libs hides.
compile member.c -fPIC <<<'int alias(void) { return 0; }'
$AR rcs libmember.a member.o
for number in 1 2; do
    value_object $number
    $CXX -shared value.o -Wl,--whole-archive libmember.a -Wl,--no-whole-archive -o lib.so \
        -Wl,--incremental,--exclude-libs=ALL,--defsym=alias=value
    expect_no_match alias exported_symbols lib.so
done

# The address and the size of a section are those that it has after the update.
compile value.c -fPIC <<<'const int table[2] = { 1 }; int value(void) { return 0; }'
link=(-shared value.o -o libsizes.so "-Wl,--defsym=size=SIZEOF(.rodata),--defsym=past=ADDR(.rodata)+SIZEOF(.rodata)")
expect_full_link '' "${link[@]}"
for count in 2 50; do
    compile value.c -fPIC <<<"const int table[$count] = { 2 }; int value(void) { return 0; }"
    expect_update "${link[@]}"
    size=$(section_size libsizes.so .rodata)
    expect_that "$(symbol_address libsizes.so size) == $size"
    expect_that "$(symbol_address libsizes.so past) == $(section_address libsizes.so .rodata) + $size"
done

# The size of a table leaves out the slack, both in the first link and after updates.
compile main.c -fPIC <<'EOF'
#include <stdio.h>
extern char filled_size[], zeroed_size[];
char *volatile sizes[] = { filled_size, zeroed_size };
int main(void) { printf("%ld %ld\n", (long)sizes[0], (long)sizes[1]); }
EOF
tables() {
    compile tables.s <<EOF
.section .filled, "a", %progbits; .fill $1, 1, 1
.section zeroed, "aw", %nobits; .zero $1
.section .note.GNU-stack, "", %progbits
EOF
}
link=(main.o tables.o -o tables "-Wl,--defsym=filled_size=SIZEOF(.filled),--defsym=zeroed_size=SIZEOF(zeroed)")
tables 16
expect_full_link '' "${link[@]}"
expect_output '16 16' run ./tables
for size in 48 8; do
    tables $size
    expect_update "${link[@]}"
    expect_output "$size $size" run ./tables
done
