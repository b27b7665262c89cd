# Tools find a variable's section by file offsets, so that of .tbss must include the padding before it.
compile main.c <<<'__thread char small = 1; __thread long long large; int main(void) { return large + small; }'
$CC main.o -o prog
offset_of() { $READELF -SW prog | sed 's/.*\]//' | awk -v name="$1" '$1 == name { print "0x" $4 }'; }
expect_that "$(offset_of .tbss) - $(offset_of .tdata) == $(section_address prog .tbss) - $(section_address prog .tdata)"
expect_status 1 run ./prog
