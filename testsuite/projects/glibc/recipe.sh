# The GNU C library: symbol versions, IFUNC, partial links and a loader that relocates itself.
# Its elf/ tests try most of what a linker can ask of a loader.
needs glibc-source g++ gawk bison python3 make xz-utils
# The tests' container holds copies of the system's libraries.
FOREIGN_FILES='*/testroot.*'

# glibc refuses to be compiled without optimization. At -O1, libc-tls.c calls a function that does not exist.
prepare() {
    unpack /usr/src/glibc/glibc-*.tar.xz
    echo 'CFLAGS-libc-tls.c += -O2' >configparms
    ../source/configure CC="gcc $USE_LINKER" CXX="g++ $USE_LINKER" CFLAGS=-O1 CXXFLAGS=-O1 MAKEINFO=: \
        --prefix=/usr --disable-werror --disable-mathvec \
        --disable-build-nscd --disable-nscd --without-selinux
}

build() {
    rm -rf libc_pic.os elf/{dl-allobjs.os,librtld.os,librtld.map} csu/{,S,g,r,gr}crt1.o testroot.*
    make -j"$JOBS"
}

# make fails only if a test cannot be built. Each test's outcome goes to a file.
run_elf_tests() {
    local name outputs=()
    rm -f elf/*.{out,test-result} elf/*/*.{out,test-result}
    for name in "${SELECTED[@]}"; do
        [[ $name != elf/* ]] || outputs+=("$PWD/$name.out")
    done
    if ((${#SELECTED[@]} == 0)); then
        make -k -j"$JOBS" elf/tests
    elif ((${#outputs[@]} > 0)); then
        make "$PWD/testroot.pristine/install.stamp"
        make -r -j"$JOBS" -C ../source/elf subdir=elf ..=../ objdir="$PWD" "${outputs[@]}"
    fi
    find elf -name '*.test-result' -exec sed -En 's/^X?(PASS: )/\1/p; /^FAIL: /p' {} + >>"$RESULTS"
    sed -n 's,^FAIL: \(elf/.*\),\1.out,p' "$RESULTS" | xargs --no-run-if-empty tail --verbose --lines=100
    # These expect PLT entries in the order of GNU ld's hash table. gild's order is that of gold and lld.
    sed -Ei 's,^FAIL(: elf/tst-audit25[ab])$,EXCUSED\1,' "$RESULTS"
}

run_tests() {
    check system-shell prints 42 ./testrun.sh /bin/bash -c 'echo $((6 * 7))'
    check system-python prints 42 ./testrun.sh /usr/bin/python3 -c '
import concurrent.futures, ctypes, math
print(concurrent.futures.ThreadPoolExecutor().submit(ctypes.CDLL(None).abs, -math.isqrt(1764)).result())'
    run_elf_tests
}
