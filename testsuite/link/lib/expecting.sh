# Assertions. Patterns are extended regular expressions.

# fail MESSAGE: ends the test. The marker file carries a failure out of $(...), where exit alone would not.
fail() {
    set +x
    local frame line=
    for frame in "${!BASH_SOURCE[@]}"; do
        if [[ ${BASH_SOURCE[frame]} == "$TEST_SCRIPT" ]]; then
            line=:${BASH_LINENO[frame - 1]}
            break
        fi
    done
    echo "${TEST_SCRIPT##*/}$line: $1" >&2
    : >"$JOB_DIR/failed"
    exit 1
}

# expect_equal EXPECTED ACTUAL
expect_equal() {
    [[ $1 == "$2" ]] || fail "expected '$1', got '$2'"
}

# expect_that ARITHMETIC
expect_that() {
    (($1)) || fail "untrue: $1"
}

# expect_output TEXT COMMAND...: the command succeeds and prints exactly this.
expect_output() {
    local output
    output=$("${@:2}") || fail "exit status $? from: ${*:2}; it printed '$output'"
    [[ $output == "$1" ]] || fail "expected '$1', got '$output' from: ${*:2}"
}

# expect_status STATUS COMMAND...
expect_status() {
    local status=0
    "${@:2}" || status=$?
    ((status == $1)) || fail "expected exit status $1, got $status from: ${*:2}"
}

# expect_match PATTERN COMMAND...: the command succeeds, and a line of its output or messages matches.
expect_match() {
    local output
    output=$("${@:2}" 2>&1) || fail "$output"$'\n'"the command failed: ${*:2}"
    grep -Eq -- "$1" <<<"$output" || fail "$output"$'\n'"nothing matches '$1' in: ${*:2}"
}

# expect_no_match PATTERN COMMAND...: the command succeeds, and no line matches.
expect_no_match() {
    local output
    output=$("${@:2}" 2>&1) || fail "$output"$'\n'"the command failed: ${*:2}"
    if grep -E -- "$1" <<<"$output" >&2; then
        fail "'$1' matches in: ${*:2}"
    fi
}

# expect_error PATTERN... -- COMMAND...: the link exits with status 1, leaves no new output, and its messages
# match every pattern. The first should name the culprit; peers need match only that, as their words differ.
expect_error() {
    local patterns=() pattern messages status=0
    while [[ $1 != -- ]]; do
        patterns+=("$1")
        shift
    done
    shift
    local output=a.out
    [[ " $* " =~ \ -o\ ([^ ]+) ]] && output=${BASH_REMATCH[1]}
    local existed=no
    [[ -e $output ]] && existed=yes

    messages=$("$@" 2>&1) || status=$?
    echo "$messages"
    ((status == 1)) || fail "expected exit status 1, got $status from: $*"
    if [[ $messages == *collect2:* && $messages != *"returned 1 exit status"* ]]; then
        fail "the linker did not exit with status 1"
    fi
    [[ $existed == yes || ! -e $output ]] || fail "the failed link left $output behind"
    if [[ -n $PEER ]]; then
        patterns=("${patterns[0]}")
    else
        patterns+=('^gild: error: ')
    fi
    for pattern in "${patterns[@]}"; do
        grep -Eq -- "$pattern" <<<"$messages" || fail "no message matches '$pattern'"
    done
}
