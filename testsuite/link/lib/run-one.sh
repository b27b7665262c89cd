# Runs one test below the current directory. The runner sets TARGET, LINKER, PEER, BUILD_DIR and TRACE.
# shellcheck disable=SC1090,SC1091
set -eEuo pipefail
shopt -s inherit_errexit
ulimit -c 0

TEST_SCRIPT=$1
JOB_DIR=$PWD
LIB_DIR=${BASH_SOURCE[0]%/*}
source "$LIB_DIR/targets.sh"
source "$LIB_DIR/building.sh"
source "$LIB_DIR/inspecting.sh"
source "$LIB_DIR/expecting.sh"
source "$LIB_DIR/far_code.sh"
source "$LIB_DIR/incremental.sh"
source "$LIB_DIR/libraries.sh"

# A driver that misses our linker runs the system's without a word, so every output must prove its origin.
expect_marked_outputs() {
    local file
    while IFS= read -r -d '' file; do
        if [[ $($READELF -h "$file" 2>&1) =~ Type:\ +(EXEC|DYN) ]]; then
            [[ $($READELF -p .comment "$file") == *gild* ]] || fail "$file was not linked by gild"
        fi
    done < <(find . -name unmarked -prune -o -type f ! -name '*.[acos]' -print0)
}

mkdir work
cd work || exit
trap 'fail "exit status $? from: $BASH_COMMAND"' ERR
[[ -z $TRACE ]] || set -x
source "$TEST_SCRIPT"
set +x
cd "$JOB_DIR/work" || exit
[[ -n $PEER ]] || expect_marked_outputs
[[ ! -e $JOB_DIR/failed ]] || exit 1
