# Making inputs.

# compile SOURCE [FLAG...]: saves standard input as NAME.c, NAME.cc or NAME.s, and compiles it to NAME.o.
compile() {
    local source=$1
    shift
    if [[ $TRIPLET == arm-* ]]; then
        # There, "@" starts a comment, so a type such as @progbits is spelled with "%".
        sed -E 's/, ?@([a-z0-9])/, %\1/g' >"$source"
    else
        cat >"$source"
    fi
    $CC -c -Wa,--noexecstack "$@" "$source" -o "${source%.*}.o"
}

# needs_eh_frame: the test means nothing on ARM, whose compilers and libraries unwind by .ARM.exidx.
needs_eh_frame() {
    [[ $TRIPLET != arm-* ]] || exit 76
}

# shared_library NAME.so [FLAG...]: links the C code on standard input into a shared library.
shared_library() {
    local library=$1
    shift
    cat >"${library%.so*}.c"
    $CC -shared -fPIC "${library%.so*}.c" "$@" -o "$library"
}

# An object main.o whose main() does nothing.
empty_main() {
    compile main.c -fPIC <<<'int main(void) { return 0; }'
}

# An object start.o that defines the entry point, for links without the C library that are never run.
bare_start() {
    compile start.s <<<'.text; .globl _start; _start: nop'
}

# With the ready list as standard output: returns once the link has dealt with all that the list has named so far.
wait_for_idle_link() {
    python3 -S "$LIB_DIR/wait_for_idle_link.py" "$LINKER"
}

# From here on, $CC, $CXX and $LD link for the made-up processor of testsuite/made_up/target.c.
use_made_up_target() {
    only_on x86_64
    gild_only
    [[ -x $BUILD_DIR/testsuite/made_up/ld ]] || skip "the linker is not in its build tree"
    ln -sf "$BUILD_DIR/testsuite/made_up/ld" "$LINKER_DIR/ld"
    ln -sf "$BUILD_DIR/testsuite/made_up/ld" "$LINKER_DIR/ld.gold"
}

# needs_build_tree: for tests of gild --run, which needs the links that are made beside the linker. Sets GILD.
needs_build_tree() {
    gild_only
    [[ -d $BUILD_DIR/libexec/gild/run ]] || skip "the linker is not in a build tree"
    # shellcheck disable=SC2034
    GILD=$BUILD_DIR/gild
}
