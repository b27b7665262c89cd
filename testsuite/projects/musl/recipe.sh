# musl, a C library that is its own loader. It comes without tests, so ours run on it.
needs make

prepare() {
    fetch_debian_source musl
    ../source/configure CC="gcc $USE_LINKER" CFLAGS=-O0 --prefix="$PWD/root" --syslibdir="$PWD/root/lib"
}

build() {
    make -j"$JOBS" install
    local cc="env REALGCC=gcc root/bin/musl-gcc $USE_LINKER -O1" sources=("$RECIPE_DIR"/{main,plugin}.c)
    $cc -shared -fPIC "$RECIPE_DIR/plugin.c" -o plugin.so
    $cc -pie -fPIE "$RECIPE_DIR/main.c" -o pie
    $cc -no-pie -fno-PIE "$RECIPE_DIR/main.c" -o fixed
    $cc -pie -fPIE -Wl,-z,now,--hash-style=sysv,--gc-sections "$RECIPE_DIR/main.c" -o bound-now
    $cc -static -Wl,--undefined=next_ticket "${sources[@]}" -o static
}

run_tests() {
    local program
    for program in pie fixed bound-now; do
        check $program prints '42 7 8' ./$program ./plugin.so
    done
    check static prints '42 7 8' ./static
    check loader-as-command prints '42 7 8' lib/libc.so ./pie ./plugin.so
}
