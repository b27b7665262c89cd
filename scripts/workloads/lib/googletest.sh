# GoogleTest's samples as one static program with debug information, for the recipes of each target.

# [LINKING=FLAGS] googletest_workload RUNNER COMPILER...
googletest_workload() {
    local runner=$1 compiler=$2 source=/usr/src/googletest/googletest
    shift 2
    local linking
    read -ra linking <<<"${LINKING:--static}"
    # Samples 9 and 10 have a main() of their own.
    printf '%s\n' $source/src/gtest{-all,_main}.cc $source/samples/sample[124].cc $source/samples/sample[1-8]_unittest.cc |
        xargs -n 1 -P "$(nproc)" "$compiler" -g "$@" -I$source -I$source/include -c
    "$compiler" "$@" "$CAPTURE" "${linking[@]}" ./*.o -o out
    echo "$runner"' "$1" >results && grep "PASSED.* 48 tests" results' >check
}
