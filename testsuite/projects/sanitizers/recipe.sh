# ASan, TSan and UBSan, from gcc and clang, on C and C++. A correct run must be silent, and a fault in a
# shared library must be reported with its source line.
needs g++ clang libclang-rt-dev llvm

prepare() {
    :
}

# for_each_variant FUNCTION: calls it with a folder, a sanitizer, and the compiler's command.
for_each_variant() {
    local -A runtimes=([address]=libasan [thread]=libtsan [undefined]=libubsan)
    local -A gcc=([c]=gcc [c++]=g++) clang=([c]=clang [c++]=clang++)
    local sanitizer language
    for sanitizer in address thread undefined; do
        for language in c c++; do
            local name=$language-$sanitizer
            "$1" gcc-$name $sanitizer ${gcc[$language]} -x $language
            "$1" gcc-static-$name $sanitizer ${gcc[$language]} -x $language -static-${runtimes[$sanitizer]}
            "$1" clang-$name $sanitizer ${clang[$language]} -x $language
        done
    done
}

build_variant() {
    local compiler="${*:3} $USE_LINKER -fsanitize=$2 -g -pthread"
    compiler+=" -ffunction-sections -fdata-sections -Wl,--gc-sections"
    mkdir -p $1
    $compiler -shared -fPIC "$RECIPE_DIR/faults.c" -o $1/libfaults.so
    $compiler "$RECIPE_DIR/main.c" -L$1 -lfaults -Wl,-rpath,'$ORIGIN' -o $1/program
}

build() {
    for_each_variant build_variant
}

# These runtimes cannot cope with the widest address randomization of newer kernels.
run_program() {
    setarch --addr-no-randomize "$@" 2>&1
}

test_variant() {
    local -A reports=(
        [address]='SUMMARY: AddressSanitizer: global-buffer-overflow .*faults.c:[0-9]+'
        [thread]='SUMMARY: ThreadSanitizer: data race .*faults.c:[0-9]+'
        [undefined]='faults.c:[0-9:]+ runtime error: signed integer overflow'
    )
    check $1-silent prints 'done' run_program $1/program none
    check $1-reports grep -E "${reports[$2]}" <(run_program $1/program $2)
}

run_tests() {
    for_each_variant test_variant
}
