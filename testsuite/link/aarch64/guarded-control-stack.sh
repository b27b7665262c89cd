# The output is marked for GCS if all objects are, unless -z gcs says otherwise.
only_on aarch64
unlike_gnu_ld 'it knows GCS only since version 2.44'
compile marked.s <<<'.section .note.gnu.property,"a",@note; .balign 8; .long 4, 16, 5; .asciz "GNU"; .long 0xc0000000, 4, 4, 0'
compile plain.s <<<'nop'
is_marked() {
    $LD -shared "$@" -o lib.so 2>log
    expect_match '^(040000001000000005000000474e5500000000c0040000000400000000000000)$' section_bytes lib.so .note.gnu.property
}
is_unmarked() {
    $LD -shared "$@" -o lib.so 2>log
    expect_no_match note.gnu.property $READELF -S lib.so
}
is_marked marked.o
is_marked marked.o -z gcs=never -z gcs=implicit
is_unmarked marked.o -z gcs=never
is_unmarked marked.o plain.o -z gcs=always -z gcs=implicit
expect_output "" cat log
for keyword in gcs gcs=always; do
    is_marked marked.o plain.o -z $keyword
    expect_match 'warning: plain.o.*GCS' cat log
    expect_no_match marked.o cat log
done
is_marked plain.o -z gcs -z gcs-report=none
expect_output "" cat log
expect_error 'plain.o.*GCS' -- $LD -shared marked.o plain.o -z gcs-report=error -o refused.so

# The loader turns GCS on only if the libraries are marked too.
$LD -shared marked.o -o libmarked.so
$LD -shared plain.o -o libplain.so
is_marked marked.o libmarked.so libplain.so -z gcs-report=error
expect_output "" cat log
is_marked marked.o libmarked.so libplain.so -z gcs -z gcs-report=error
expect_match 'warning: libplain.so.*GCS' cat log
expect_no_match libmarked.so cat log
expect_error 'libplain.so.*GCS' -- $LD -shared marked.o libplain.so -z gcs-report-dynamic=error -o refused.so
