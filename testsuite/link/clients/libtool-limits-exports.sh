# libtool believes the banner enough to honour -export-symbols-regex.
only_on x86_64
cat >configure.ac <<'END'
AC_INIT([sample], [1])
AC_CONFIG_AUX_DIR([.])
LT_INIT([disable-static])
AC_OUTPUT
END
libtoolize --quiet --install
aclocal
autoconf
./configure --quiet CC="$TRIPLET-gcc -B$LINKER_DIR/" CFLAGS=
echo 'int internal(void) { return 1; } int sample_api(void) { return internal(); }' >sample.c
./libtool --quiet --mode=compile "$TRIPLET-gcc" -c sample.c
./libtool --quiet --mode=link "$TRIPLET-gcc" sample.lo -rpath /usr/lib -export-symbols-regex '^sample_' -o libsample.la
expect_output sample_api exported_symbols .libs/libsample.so
