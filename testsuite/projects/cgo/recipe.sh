# Go with C: objects that no assembler made, compressed DWARF, and Go's own thread-local storage.
needs golang-go gdb
SOURCE_DIR=$RECIPE_DIR/../cgo
# The linker is part of CC, because Go leaves out -extldflags when it asks whether the linker is gold.
export CC="${CROSS_COMPILER:-gcc} $USE_LINKER"
export GOCACHE=$WORK_DIR/go-cache GOFLAGS=-buildvcs=false CGO_ENABLED=1

prepare() {
    mkdir ../source
    cp -r "$SOURCE_DIR"/{go.mod,*.go,loader} ../source
}

run_go() {
    (cd ../source && go "$1" -p "$JOBS" -ldflags=-linkmode=external "${@:2}")
}

build() {
    local mode
    for mode in exe pie; do
        run_go build -buildmode=$mode -o "$PWD/$mode"
    done
    run_go build -buildmode=c-shared -o "$PWD/libsquares.so"
    run_go build -buildmode=c-archive -o "$PWD/squares.a"
    run_go build -buildmode=plugin -o "$PWD/plugin.so"
    run_go build -o "$PWD/plugin" ./loader
    run_go test -c -o "$PWD/tests"
    $CC "$SOURCE_DIR/caller.c" -L. -lsquares -Wl,-rpath,'$ORIGIN' -o c-shared
    $CC "$SOURCE_DIR/caller.c" squares.a -o c-archive
}

run_tests() {
    local mode
    for mode in exe pie c-shared c-archive plugin; do
        check $mode prints 30 "${EMULATOR[@]}" ./$mode
    done
    check go-test "${EMULATOR[@]}" ./tests
    check debugger grep -q 'of ".*main.go"' <(gdb -batch -nx -ex 'info line main.main' exe)
}
