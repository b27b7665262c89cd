# .ARM.exidx has an entry wherever the way to unwind changes, and nowhere else, among thousands of sections.
only_on armhf
# One word for each function: the register that it saves, or "none" if it has no entry.
awk 'BEGIN {
    for (i = 0; i < 9000; i++) print i % 3 == 2 ? "none" : "r4"
    for (i = 0; i < 5000; i++) print "none"
    for (i = 0; i < 5000; i++) print "r5"
}' >functions
awk '{
    printf ".section .text.f%d, \"ax\"\n", NR
    print $1 == "none" ? "nop" : ".fnstart; .save {" $1 ", lr}; nop; .fnend"
} END { print ".text; .globl __aeabi_unwind_cpp_pr0; __aeabi_unwind_cpp_pr0:" }' functions | compile code.s
$LD -Ttext=0x100000 -e 0x100000 code.o -o prog

echo none >>functions
awk 'BEGIN { word["none"] = "0x1"; word["r4"] = "0x80a8b0b0"; word["r5"] = "0x808402b0" }
     $1 != last { printf "%x:%s\n", 1048576 + 4 * (NR - 1), word[$1] } { last = $1 }' functions >expected
$READELF -u prog | sed -nE 's/^0x([0-9a-f]+)[^:]*: (0x[0-9a-f]+).*/\1:\2/p' >actual
cmp expected actual
