# --emit-relocs keeps relocations at final addresses, also when sections are collected.
compile main.c -g -fno-pie -fasynchronous-unwind-tables -ffunction-sections -fdata-sections <<'EOF'
int gone(void) { return 1; }
static int cells[4] = {1, 2, 3, 4};
int *volatile pointer = &cells[2];
int target(void) { return *pointer; }
int (*volatile function)(void) = target;
int main(void) { return function(); }
EOF
$CC -no-pie main.o -Wl,--emit-relocs,--gc-sections -o prog
expect_status 3 run ./prog
expect_no_match gone $NM prog
expect_match "^0*$(printf %x "$(symbol_address prog function)") .* target" $READELF -r prog
expect_match "^0*$(printf %x "$(symbol_address prog pointer)") .* (\.data|cells)" $READELF -r prog
on armhf || expect_match 'rela?\.eh_frame' $READELF -S prog
