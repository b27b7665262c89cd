# An update writes the dependency file again, which Ninja deletes after each link.
gild_only
only_on x86_64
printing_main
value_object 1
expect_full_link '' main.o value.o -o prog -Wl,--dependency-file=prog.d
mv prog.d first.d
value_object 2
expect_update main.o value.o -o prog -Wl,--dependency-file=prog.d
cmp first.d prog.d
expect_match value.o cat prog.d

# It lists the inputs of this link, not those of the first.
expect_same_list() {
    expect_update "$@" -o prog -Wl,--dependency-file=prog.d
    $CXX "$@" -o full -Wl,--dependency-file=full.d
    expect_equal "$(sed 1s/full/prog/ full.d)" "$(cat prog.d)"
}
mv value.o 'new name.o'
expect_same_list main.o 'new name.o'
compile extra.c -fPIC <<<'int extra(void) { return 1; }'
expect_same_list main.o extra.o 'new name.o'

# A library that --as-needed drops takes those that it needs with it.
shared_library liblower.so <<<'int lower(void) { return 1; }'
shared_library libupper.so -Wl,--no-as-needed ./liblower.so <<<'int upper(void) { return 2; }'
printing_main
for result in 'upper()' 3; do
    compile value.c -fPIC <<<"int upper(void); int value(void) { return $result; }"
    $CC main.o value.o -Wl,--as-needed ./libupper.so -o user -Wl,--incremental,--dependency-file=list
    cp list "kept-$result"
done
expect_match liblower cat 'kept-upper()'
expect_no_match liblower cat kept-3
