# Under gold's name, archives and libraries serve a library that --as-needed drops but another one loads.
unlike_gnu_ld "it reports the reference"
shared_library liblower.so -Wl,-soname,liblower.so <<<'int helper(void); int lower(void) { return helper(); }'
shared_library libupper.so -Wl,--no-as-needed -L. -llower -Wl,-rpath,"$PWD" \
    <<<'int lower(void); int upper(void) { return lower(); }'
shared_library libshared.so <<<'int helper(void) { return 8; }'
compile helper.c -fPIC <<<'int helper(void) { return 7; }'
$AR rc libhelper.a helper.o
compile main.c <<<'int upper(void); int main(void) { return upper(); }'
flags=(-L. "-Wl,--as-needed,--fatal-warnings,-rpath,$PWD")

$CC main.o "${flags[@]}" -lupper -llower -lhelper -o prog
expect_status 7 run ./prog
$CC main.o "${flags[@]}" -llower -lupper -lhelper -o prog
expect_status 7 run ./prog
$CC main.o "${flags[@]}" -lupper -llower -lshared -o prog
expect_status 8 run ./prog
