# GNU ld can link against our library, and we against one of its making.
mkdir unmarked
echo 'V1 { global: *; };' >map
compile lib.c -fPIC <<<'int data = 40; __thread int tls = 5; int function(void) { return 2; }'
compile main.c -fno-pie <<'EOF'
extern int data, function(void);
extern __thread int tls;
int main(void) { return data + tls + function(); }
EOF
$CC -shared lib.o -Wl,--version-script=map -o ours.so
$GNU_CC -no-pie main.o ./ours.so -o unmarked/prog
expect_status 47 run unmarked/prog
$GNU_CC -shared lib.o -Wl,--version-script=map -o unmarked/theirs.so
$CC -no-pie main.o unmarked/theirs.so -o prog
expect_status 47 run ./prog
