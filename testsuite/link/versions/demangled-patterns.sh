# extern "C++" matches demangled names: quoted ones exactly, others as globs.
compile lib.cc -fPIC <<'EOF'
namespace api { void open() {} void close() {} }
void pick(int) {}
void pick(char *) {}
void pick(char **) {}
EOF
echo 'V1 { global: extern "C++" { api::*; "pick(char*)"; }; local: *; };' >map
$CC -shared lib.o -Wl,--version-script=map -o lib.so
expect_output "_Z4pickPc@@V1 _ZN3api4openEv@@V1 _ZN3api5closeEv@@V1" exported_symbols lib.so
