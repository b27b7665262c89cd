# A program's variable does not replace a library's versioned function of the same name, nor a function a variable.
echo 'V1 { global: *; };' >versions
shared_library libbase.so -Wl,--version-script=versions <<'EOF'
int level = 3;
int work(void) { return 4; }
int shared(void) { return 5; }
EOF
shared_library libuser.so ./libbase.so <<'EOF'
extern int level;
int work(void), shared(void);
int use(void) { return 100 * level + 10 * work() + shared(); }
EOF
compile main.c -fPIC -fcommon <<'EOF'
#include <stdio.h>
int use(void), work;
int level(void) { return 7; }
int shared(void) { return 8; }
int main(void) { printf("%d %d %d\n", use(), level(), work); }
EOF
for mode in "${DYNAMIC_MODES[@]}"; do
    for inputs in 'main.o ./libuser.so ./libbase.so' './libuser.so ./libbase.so main.o'; do
        $CC $mode -Wl,--no-as-needed $inputs -o prog
        expect_output '348 7 0' run ./prog
    done
done
$CC main.o ./libuser.so ./libbase.so -rdynamic -o prog
expect_match ' level$' $READELF --dyn-syms prog
