# Code may refer to a weak thread-local variable in any model, if it never gets there.
cat >main.c <<'EOF'
extern __thread int counter __attribute__((weak, tls_model(MODEL)));
extern __thread int other __attribute__((weak, tls_model(MODEL)));
extern char has_counter __attribute__((weak));
int main(void) { return &has_counter ? counter + other : 0; }
EOF
for model in local-exec local-dynamic; do
    $CC -O2 -fPIC -pie -DMODEL="\"$model\"" main.c -o prog
    run ./prog
done
$CC -O2 -fPIC -shared -DMODEL='"local-dynamic"' main.c -o lib.so
