# The search passes over a script whose OUTPUT_FORMAT is foreign, wherever that stands, but not for a comment.
bare_start
mkdir first second
echo 'which = 2;' >second/libwhich.so
choice() {
    printf '%b' "$1" >first/libwhich.so
    $LD start.o -Lfirst -Lsecond -lwhich -o prog
    echo $(($(symbol_address prog which)))
}
expect_equal 2 "$(choice 'OUTPUT_FORMAT(elf32-powerpc)\nwhich = 1;')"
expect_equal 2 "$(choice '/* For PowerPC. */ OUTPUT_FORMAT ("elf32-powerpc")\nwhich = 1;')"
expect_equal 1 "$(choice '/*\nOUTPUT_FORMAT(elf32-powerpc)\n*/ which = 1;')"
