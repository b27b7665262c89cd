# The edit-link-debug case: a large C++ program at -O0 -g. About ten minutes to prepare.
# Needs: gdb-source libgmp-dev libexpat1-dev zlib1g-dev texinfo bison flex make xz-utils
test -d gdb || tar xf /usr/src/gdb.tar.xz
mkdir -p build
cd build
test -f Makefile || ../gdb/configure -q --disable-nls --disable-sim --disable-gdbserver --disable-werror \
    --without-python --without-guile --with-system-zlib CFLAGS='-O0 -g' CXXFLAGS='-O0 -g'
make -s -j"$(nproc)" all-gdb
rm -f gdb/gdb
make -s -C gdb gdb CXX="g++ $CAPTURE"
cd ..
# The captured line is relative to build/gdb.
while read -r arg; do
    if [[ $arg != /* && -f build/gdb/$arg ]]; then
        echo "build/gdb/$arg"
    else
        echo "${arg/=..\//=build/gdb/../}"
    fi
done <args >args.new
mv args.new args
echo '"$1" -batch -nx -ex "print 6 * 7" 2>/dev/null | grep 42' >check
