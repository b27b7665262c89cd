# Go with C: objects that no assembler made, compressed DWARF, and Go's own thread-local storage.
needs golang-go gdb
export GOCACHE=$WORK_DIR/go-cache GOFLAGS=-buildvcs=false CGO_ENABLED=1

prepare() {
    mkdir ../source
    cp "$RECIPE_DIR"/{go.mod,*.go} ../source
}

run_go() {
    (cd ../source && go "$1" -p "$JOBS" -ldflags="-linkmode=external -extldflags '$USE_LINKER'" "${@:2}")
}

build() {
    local mode
    for mode in exe pie; do
        run_go build -buildmode=$mode -o "$PWD/$mode"
    done
    run_go build -buildmode=c-shared -o "$PWD/libsquares.so"
    run_go build -buildmode=c-archive -o "$PWD/squares.a"
    run_go test -c -o "$PWD/tests"
    gcc $USE_LINKER "$RECIPE_DIR/caller.c" -L. -lsquares -Wl,-rpath,'$ORIGIN' -o c-shared
    gcc $USE_LINKER "$RECIPE_DIR/caller.c" squares.a -o c-archive
}

run_tests() {
    local mode
    for mode in exe pie c-shared c-archive; do
        check $mode prints 30 ./$mode
    done
    check go-test ./tests
    check debugger grep -q 'of ".*main.go"' <(gdb -batch -nx -ex 'info line main.main' exe)
}
