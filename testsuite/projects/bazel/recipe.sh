# Bazel, which picks gold unasked if it finds one, and then passes objects between --start-lib and --end-lib.
needs bazel-bootstrap bazel-bootstrap-data bazel-rules-java g++

# The compiler finds its linker through this wrapper, as Bazel hides the environment from it.
prepare() {
    cp -r "$RECIPE_DIR" ../source
    printf '#!/bin/sh\nexec gcc -B%q "$@"\n' "$LINKER_DIR" >../gcc
    chmod +x ../gcc
}

build() {
    cd ../source || return
    CC=$WORK_DIR/gcc bazel --batch --output_user_root="$WORK_DIR/build" \
        build --experimental_repository_disable_download --nosandbox_debug --jobs="$JOBS" //:all
}

run_tests() {
    local outputs=../source/bazel-bin
    check passes-start-lib grep -e --start-lib $outputs/static_test-2.params
    check static $outputs/static_test
    check dynamic $outputs/dynamic_test
}
