# Options of GNU ld and lld that builds pass, each seen to do its job.
compile lib.c -fPIC <<'EOF'
int missing(void);
int strong(void) { return 1; }
__attribute__((weak)) int yielding(void) { return 2; }
int call_all(void) { return strong() + yielding() + missing(); }
EOF
expect_error missing -- $LD -shared -z defs lib.o -o bad.so
$LD -shared -z defs -z undefs lib.o -o lib.so

$LD -shared lib.o --audit first.so --depaudit second.so -o lib.so
expect_match '\(AUDIT\).*\[first.so\]' $READELF -d lib.so
expect_match '\(DEPAUDIT\).*\[second.so\]' $READELF -d lib.so

compile main.c -fPIC <<<'int optional(void) __attribute__((weak)); int main(void) { return optional ? optional() : 0; }'
compile member.c -fPIC -ffunction-sections <<<'int member(void) { return 3; }'
$AR rcs member.a member.o
$CC main.o member.a -Wl,--require-defined=member,--gc-sections -o prog
expect_match ' T member' $NM prog
expect_error absent -- $CC main.o -Wl,--require-defined=absent -o bad
$CC main.o member.o -Wl,--gc-sections -o prog
expect_no_match ' member' $NM prog
$CC main.o member.o -Wl,--gc-sections,--gc-keep-exported -o prog
expect_match ' T member' $NM prog

$CC main.o -Xlinker --package-metadata='{"name":"a,b"}' -o prog
expect_match 'FDO.*PACKAGING' $READELF -n prog
expect_match '\{"name":"a,b"\}' $READELF -p .note.package prog

gild_only
$CC -pie main.o -Wl,-z,dynamic-undefined-weak -o prog
expect_match ' optional' $NM -D prog
$CC -pie main.o -Wl,-z,nodynamic-undefined-weak -o prog
expect_no_match ' optional' $NM -D prog
run ./prog

$LD -shared -Bsymbolic-non-weak-functions lib.o -o lib.so
expect_match ' yielding' $READELF -r lib.so
expect_no_match ' strong' $READELF -r lib.so

$CC -no-pie main.o -Wl,--image-base=0x5000000,--build-id=fast -o prog
expect_match '^ *LOAD +0x0+ 0x0*5000000 ' $READELF -l prog
expect_match 'Build ID' $READELF -n prog
run ./prog
