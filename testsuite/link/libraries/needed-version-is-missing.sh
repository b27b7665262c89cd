# A library's reference to name@VERSION is met only in that version, even if the program uses it too.
mkdir old new
echo 'V1 { global: value; };' >old.map
echo 'V2 { global: value; };' >new.map
for age in old new; do
    shared_library $age/libvalue.so -Wl,--version-script=$age.map <<<'int value(void) { return 3; }'
done
shared_library libuser.so -Lnew -lvalue <<<'int value(void); int user(void) { return value(); }'
compile main.c <<<'int user(void); int main(void) { return user(); }'
compile pinned.c <<<'__asm__(".symver value, value@V2"); int value(void); int pinned(void) { return value(); }'
expect_error 'undefined reference to .value@V2' -- $CC_AS_LD main.o ./libuser.so -Wl,-rpath-link,old -o prog
expect_error 'undefined reference to .value@V2' -- $CC_AS_LD main.o ./libuser.so -Lold -lvalue -o prog
$CC_AS_LD main.o pinned.o ./libuser.so -Lnew -lvalue -o prog
LD_LIBRARY_PATH=new expect_status 3 run ./prog
