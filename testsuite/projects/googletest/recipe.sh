# GoogleTest through CMake, as shared libraries: COMDAT groups, registration by constructors, run paths.
needs googletest cmake ninja-build g++

prepare() {
    cmake -G Ninja /usr/src/googletest -DBUILD_SHARED_LIBS=ON -DBUILD_GMOCK=OFF \
        -Dgtest_build_samples=ON -Dgtest_build_tests=ON \
        -DCMAKE_EXE_LINKER_FLAGS="$USE_LINKER" -DCMAKE_SHARED_LINKER_FLAGS="$USE_LINKER"
}

# The whole suite takes long to compile. These tests lean on the linker most.
TESTS=(sample{1..8}_unittest gtest_unittest googletest-death-test-test gtest-typed-test_test
    gtest_throw_on_failure_ex_test gtest_dll_test_)

build() {
    ninja -j"$JOBS" "${TESTS[@]}"
}

# The test that is left out rejects the name gtest_dll_test_.
run_tests() {
    local name
    for name in "${TESTS[@]}"; do
        check $name googletest/$name --gtest_filter='-*.GetCurrentExecutableName'
    done
}
