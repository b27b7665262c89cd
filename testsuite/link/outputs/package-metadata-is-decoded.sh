# The escapes that get --package-metadata through a compiler driver are decoded in the note.
unlike_gnu_ld "it decodes them only from 2.44 on"
bare_start
expect_note() {
    $LD start.o "--package-metadata=$2" -o prog
    expect_equal 1 "$(grep -caF "$1" prog)"
}
expect_note '{"a":"b","c":1}' '%7B%22a%22:%22b%22%2c%22c%22:1%7D'
expect_note '{"a":1, "b":2}' '%[lbrace]%[quot]a%[quot]:1%[comma]%[space]"b":2%[rbrace]'
expect_note '{"a":"5% %2x %[other] %20"}%' '{"a":"5% %2x %[other] %2520"}%'
$LD start.o --package-metadata={} --package-metadata -o prog
expect_no_match note.package $READELF -SW prog
