# Output that an older glibc would run wrongly needs the version that stands for the newer loader.
only_on x86_64 i386
make_libc() {
    echo "GLIBC_2.3 { global: *; }; $2" >versions
    shared_library "$1" -nostdlib -Wl,-soname,"${3:-libc.so.6}",--version-script=versions <<'EOF'
void service(void) {}
void __tls_get_addr(void) {}
void ___tls_get_addr(void) {}
EOF
}
make_libc old.so ''
make_libc new.so 'GLIBC_ABI_DT_RELR { }; GLIBC_ABI_GNU2_TLS { }; GLIBC_ABI_GNU_TLS { };'
make_libc other.so '' libother.so
code='void service(void); extern __thread int value; static int own; int *pointer = &own;
      int get(void) { service(); return value; }'
compile calls.c -fPIC -mtls-dialect=gnu <<<"$code"
compile descriptors.c -fPIC -mtls-dialect=gnu2 <<<"$code"
abilities() {
    $LD -shared "$@" -o lib.so
    $READELF -V lib.so | sed -n 's/.*Name: GLIBC_ABI_\([A-Z0-9_]*\).*/\1/p' | xargs
}
expect_output DT_RELR abilities calls.o old.so -z pack-relative-relocs
expect_output '' abilities calls.o other.so -z pack-relative-relocs
expect_output '' abilities calls.o descriptors.o old.so --allow-multiple-definition

unlike_gnu_ld 'it has the versions for TLS only from 2.46 on'
expect_output GNU2_TLS abilities descriptors.o new.so
expect_output '' abilities descriptors.o new.so --no-gnu2-tls-tag
expect_output GNU2_TLS abilities descriptors.o new.so --no-gnu-tls-tag
if on i386; then
    expect_output GNU_TLS abilities calls.o new.so
    expect_output '' abilities calls.o new.so --no-gnu-tls-tag
else
    expect_output '' abilities calls.o new.so
fi
