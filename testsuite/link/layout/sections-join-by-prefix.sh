# .text.NAME and its like join their usual section; a section with a name of its own stays apart.
compile main.c -ffunction-sections -fdata-sections <<'EOF'
int changing = 1, zeroed;
const int constant = 2;
int special __attribute__((section(".special"))) = 3;
__attribute__((section(".own_code"))) int apart(void) { return special; }
int main(void) { return changing + zeroed + apart(); }
EOF
$CC main.o -o prog
expect_status 4 run ./prog
expect_no_match '\.text\.main|\.data\.changing|\.bss\.zeroed|\.rodata\.constant' $READELF -S prog
expect_output "$(symbol_address prog special)" section_address prog .special
expect_output RE segment_flags prog LOAD "$(section_address prog .own_code)"
