# A definition that exists but cannot be used is pointed out.
gild_only
compile private.c -g <<<'static int in_object(void) { return 1; } int (*keep)(void) = in_object;'
compile member.c <<<'__attribute__((used)) static int in_member(void) { return 1; }'
compile unnamed.cc <<<'namespace { __attribute__((used)) void in_namespace(int) {} }'
$AR rcs libparts.a member.o
echo 'OLD { retired; }; NEW { visible; };' >versions
shared_library libother.so -Wl,--version-script=versions <<'END'
__attribute__((visibility("hidden"))) int concealed(void) { return 1; }
int visible(void) { return 1; }
int former(void) { return 1; }
__asm__(".symver former, retired@OLD");
END
compile main.cc <<'END'
extern "C" int in_object(), in_member(), concealed(), retired();
extern "C" __attribute__((visibility("hidden"))) int visible();
void in_namespace(int);
int main() { in_namespace(1); return in_object() + in_member() + concealed() + retired() + visible(); }
END
expect_error undefined 'private.o \(.*private.c:1\) defines it, but as a local' \
    'libparts.a\(member.o\) defines it, but as a local' 'unnamed.o defines it, but as a local' \
    'libother.so defines it, but does not export it' 'libother.so has it in the old version OLD' \
    'libother.so defines it, but its declared visibility' -- \
    $CC main.o private.o unnamed.o libparts.a ./libother.so -o prog
