# -rpath options add up to DT_RUNPATH, or to DT_RPATH under --disable-new-dtags.
mkdir lib
shared_library lib/libvalue.so <<<'int value(void) { return 14; }'
compile main.c <<<'int value(void); int main(void) { return value(); }'
$CC main.o -Llib -lvalue -Wl,-rpath,/nowhere,-rpath,'$ORIGIN/lib' -o prog
expect_match '\(RUNPATH\).*\[/nowhere:\$ORIGIN/lib\]' $READELF -d prog
expect_status 14 run ./prog
$CC main.o -Llib -lvalue -Wl,--disable-new-dtags,-rpath,lib -o old
expect_match '\(RPATH\).*\[lib\]' $READELF -d old
expect_no_match RUNPATH $READELF -d old
