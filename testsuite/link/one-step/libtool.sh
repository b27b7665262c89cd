# Under --run, libtool links with gild, configure's probes tell the truth, and the linker that it records lasts.
only_on x86_64
needs_build_tree
cat >configure.ac <<'END'
AC_INIT([sample], [1])
AC_CONFIG_AUX_DIR([.])
LT_INIT([disable-static])
AC_CHECK_FUNC([no_such_function], [AC_MSG_ERROR([a probe was deferred])])
AC_OUTPUT
END
libtoolize --quiet --install
aclocal
autoconf
"$GILD" --run --deferred -- ./configure --quiet CFLAGS=
echo 'int sample(void) { return 1; }' >sample.c
./libtool --quiet --mode=compile gcc -c sample.c
"$GILD" --run --build-id=0x1234 -- \
    ./libtool --quiet --mode=link gcc -fuse-ld=gold sample.lo -rpath /usr/lib -o libsample.la
expect_equal 1234 "$(build_id .libs/libsample.so)"
eval "$(./libtool --config | grep '^LD=')"
expect_match gild $LD --version
