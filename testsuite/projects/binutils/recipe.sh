# GNU binutils with shared libraries: libtool's probes, version scripts and run paths.
needs binutils-source dejagnu zlib1g-dev bison flex make xz-utils
# The tests link samples with the system's linker.
FOREIGN_FILES='*/tmpdir'

prepare() {
    unpack /usr/src/binutils/binutils-*.tar.xz
    ../source/configure CC="gcc $USE_LINKER" CFLAGS=-O0 --enable-shared --disable-static --with-system-zlib \
        --disable-nls --disable-werror --disable-gas --disable-ld --disable-gprof --disable-gprofng
}

build() {
    # make sees only the files that stand for the deleted outputs: libtool's wrappers, and a stamp.
    find . \( -name '*.la' -o -name chew.stamp \) -delete
    find . -type f -perm -u+x -path './binutils/*' ! -name libtool ! -name config.status -delete
    make -j"$JOBS" MAKEINFO=true all-binutils
}

run_tests() {
    # Libtool falls back to archives, without a word, if it dislikes the linker's --help.
    check uses-shared-libbfd grep -q 'NEEDED.*libbfd' <(readelf --dynamic binutils/.libs/objdump)
    rm -f binutils/binutils.sum
    # The count varies: objdump.exp pipes a file into itself, and skips its last 13 tests if it loses that race.
    make -C binutils MAKEINFO=true check || true
    sed -En 's/^UNRESOLVED:/FAIL:/; /^(PASS|FAIL): /p' binutils/binutils.sum >>"$RESULTS"
}
