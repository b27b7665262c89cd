# Shared by the tests of this folder.
# shellcheck shell=bash disable=SC2034
source "${TEST_SCRIPT%/*}/../dwarf/common.bash"
DWP=$BUILD_DIR/gild-dwp
[[ -x $DWP ]] || skip "the linker is not in a build tree"

# describe_units FILE...: each distinct named entry of the split units, as LLVM reads it.
describe_units() {
    llvm-dwarfdump-19 --debug-info --debug-types "$@" |
        grep -oE 'DW_TAG_\w+|DW_AT_(name|linkage_name|byte_size|producer)\s.*' | paste -sd' ' | sed 's/DW_TAG_/\n/g' | sed 's/ $//' | sort -u
}

# index_rows PACKAGE cu|tu: how many units that index lists.
index_rows() {
    llvm-dwarfdump-19 "--debug-$2-index" "$1" | grep -cE '^ *[0-9]+ 0x[0-9a-f]{16}' || true
}

# expect_refusal PATTERN ARGUMENT...: dwp fails with this message, and leaves out.dwp as it was.
expect_refusal() {
    local messages status=0
    echo old >out.dwp
    messages=$("$DWP" "${@:2}" 2>&1) || status=$?
    expect_equal $status 1
    expect_match "error: .*$1" echo "$messages"
    expect_output old cat out.dwp
}
