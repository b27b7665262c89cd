# The output has the features that all objects have. With BTI, the PLT can be reached by an indirect call.
only_on aarch64
protected=(-fPIC -O2 -mbranch-protection=standard)
compile callee.c "${protected[@]}" <<<'int callee(void) { return 6; }'
compile plain.c -fPIC <<<'int plain(void) { return 1; }'
# The C library's start-up files lack the marks. qemu enforces BTI, and the PLT entry is the function's address.
compile start.c -fno-pie -O2 -mbranch-protection=standard <<'EOF'
int callee(void), (*volatile pointer)(void);
void _start(void) {
    pointer = callee;
    register long status __asm__("x0") = pointer() + callee();
    __asm__ volatile("mov x8, 93; svc 0" : : "r"(status));
}
EOF
$LD -shared callee.o -o lib.so
link() { $LD -dynamic-linker /lib/ld-linux-aarch64.so.1 start.o ./lib.so -o prog "$@"; }

link
expect_match 'feature: BTI, PAC$' $READELF -n prog
expect_match GNU_PROPERTY $READELF -l prog
expect_match BTI_PLT $READELF -d prog
expect_no_match PAC_PLT $READELF -d prog
expect_status 12 run ./prog

link plain.o
expect_no_match 'BTI|PAC' $READELF -nd prog
expect_no_match 'bti' $OBJDUMP -d -j .plt prog

link plain.o -z force-bti 2>log
expect_match 'plain.o.*BTI' cat log
expect_no_match 'start.o' cat log
expect_match 'feature: BTI$' $READELF -n prog
expect_status 12 run ./prog

link -z pac-plt
expect_match PAC_PLT $READELF -d prog
expect_match autia1716 $OBJDUMP -d -j .plt prog

unlike_gnu_ld 'it has -z bti-report only since version 2.44'
expect_output "" link plain.o -z force-bti -z bti-report=none --fatal-warnings
expect_error 'plain.o.*BTI' -- $LD -shared callee.o plain.o -z bti-report=error -o refused.so
expect_error 'plain.o.*BTI' -- $LD -shared plain.o -z bti-report=error -z force-bti -o refused.so
expect_error 'plain.o.*BTI' -- $LD -shared plain.o -z bti-report --fatal-warnings -o refused.so
expect_error 'bti-report=loud' -- $LD -shared plain.o -z bti-report=loud --fatal-warnings -o refused.so
expect_error 'ibt ignored: it does not apply' -- $LD --fatal-warnings -shared plain.o -z ibt -o refused.so
