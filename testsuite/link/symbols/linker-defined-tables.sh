# _DYNAMIC and the bounds of the constructor lists match their sections.
compile main.c -fPIC <<'EOF'
extern char _DYNAMIC[], __init_array_start[], __init_array_end[], __fini_array_start[], __fini_array_end[];
void *used[] = { _DYNAMIC, __init_array_start, __init_array_end, __fini_array_start, __fini_array_end };
int main(void) { return 0; }
EOF
$CC main.o -o prog
expect_output "$(section_address prog .dynamic)" symbol_address prog _DYNAMIC
for list in init_array fini_array; do
    start=$(section_address prog .$list)
    expect_output $start symbol_address prog __${list}_start
    expect_output $((start + $(section_size prog .$list))) symbol_address prog __${list}_end
done
