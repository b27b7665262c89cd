# Rust through Cargo: a procedural macro that rustc itself loads, a cdylib, and dynamic and static programs.
command -v cargo || needs cargo

# Cargo writes its lock file beside the sources, so it gets a copy.
prepare() {
    cp -r "$RECIPE_DIR" ../source
}

run_cargo() {
    RUSTFLAGS="-Clink-arg=-B$LINKER_DIR -Clink-arg=-fuse-ld=gold" \
        cargo "$1" --offline --jobs "$JOBS" --manifest-path ../source/Cargo.toml --target-dir . "${@:2}"
}

build() {
    run_cargo build
    run_cargo build --release
    run_cargo rustc --profile static --package program -- -Ctarget-feature=+crt-static
    gcc $USE_LINKER "$RECIPE_DIR/caller.c" -Lrelease -llibrary -Wl,-rpath,'$ORIGIN/release' -o caller
}

run_tests() {
    local profile
    for profile in debug release static; do
        check $profile prints '42 caught' $profile/program
    done
    check static-is-pie grep -q 'Type: *DYN' <(readelf --file-header static/program)
    check static-needs-no-loader prints '' sed -n /INTERP/p <(readelf --segments static/program)
    check backtrace grep -q 'program/main.rs:' <(RUST_BACKTRACE=1 debug/program 2>&1 | grep '^ *at ')
    check cdylib prints '6 -1' ./caller
    check cdylib-exports prints divide nm --dynamic --defined-only --just-symbols release/liblibrary.so
    check cargo-test run_cargo test --package library
}
