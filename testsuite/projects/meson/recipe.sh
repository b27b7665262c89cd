# GNU FriBidi through Meson: linker detection, generators that run during the build, a shared library.
needs meson ninja-build python3

prepare() {
    fetch_debian_source fribidi
    CC="gcc -B$LINKER_DIR" CC_LD=gold meson setup --buildtype=plain -Ddocs=false . ../source
}

build() {
    ninja -j"$JOBS"
}

run_tests() {
    local name
    check taken-for-gold grep -q 'linker for the host machine: .* ld.gold 2\.' meson-logs/meson-log.txt
    for name in $(meson test --no-rebuild --list); do
        check $name meson test --no-rebuild --timeout-multiplier=10 $name
    done
}
