# Without -m, the inputs tell the target.
unlike_gnu_ld "GNU ld has one default per build"
bare_start
"$LINKER_DIR/ld" start.o -o prog
expect_equal "$($READELF -h start.o | grep -E 'Class|Data')" "$($READELF -h prog | grep -E 'Class|Data')"
