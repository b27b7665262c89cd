# Usage: run-recipe.sh RECIPE_DIR [TEST...], in the project's work folder, with LABEL set by the runner.
# A recipe defines three functions, each of which starts in build/:
#   prepare      fetches, unpacks and configures; it runs once
#   build        brings the outputs up to date; every program and shared library has just been deleted
#   run_tests    runs the tests named in SELECTED, or all if that is empty, and records their outcomes
set -euo pipefail
shopt -s inherit_errexit
ulimit -c 0
export LC_ALL=C

RECIPE_DIR=$1
SELECTED=("${@:2}")
WORK_DIR=$PWD
RESULTS=$WORK_DIR/$LABEL.results
LINKER_DIR=$WORK_DIR/linker
USE_LINKER="-B$LINKER_DIR -fuse-ld=gold"
JOBS=${JOBS:-$(nproc)}
# A recipe sets this to a path pattern if build/ holds ELF files that it did not link.
FOREIGN_FILES=

needs() {
    "$RECIPE_DIR/../../../scripts/install-packages" "$@"
}

# Unpacks a Debian source package as source/.
fetch_debian_source() {
    needs dpkg-dev
    "$RECIPE_DIR/../download-sources" "$WORK_DIR/download" "$1"
    dpkg-source --no-copy --extract "$WORK_DIR/download/$1"_*.dsc "$WORK_DIR/source"
    rm -rf "$WORK_DIR/download"
}

unpack() {
    mkdir "$WORK_DIR/source"
    tar --extract --file "$1" --strip-components=1 --directory "$WORK_DIR/source"
}

# check NAME COMMAND...: one test, which passes if the command succeeds.
check() {
    if ((${#SELECTED[@]} > 0)) && [[ " ${SELECTED[*]} " != *" $1 "* ]]; then
        return
    fi
    local outcome=PASS
    "${@:2}" || outcome=FAIL
    echo "$outcome: $1" | tee -a "$RESULTS"
}

# prints TEXT COMMAND...: the command succeeds, and prints exactly this.
prints() {
    local output
    output=$("${@:2}") && diff <(echo "$1") <(echo "$output")
}

linked_files() {
    local file magic
    find "$WORK_DIR/build" -path "$FOREIGN_FILES" -prune -o -type f -perm -u+x -print |
        while IFS= read -r file; do
            if read -r -n 4 magic <"$file" && [[ $magic == $'\177ELF' ]] &&
                [[ $(readelf --file-header "$file" 2>&1) =~ Type:\ +(EXEC|DYN) ]]; then
                echo "$file"
            fi
        done
}

# A driver that misses our linker runs the system's without a word, so every output must prove its origin.
check_marks() {
    local files file status=0
    mapfile -t files < <(linked_files)
    for file in "${files[@]}"; do
        if [[ $(readelf --string-dump=.comment "$file") != *']  '*gild* ]]; then
            echo "$file was not linked by gild"
            status=1
        fi
    done
    echo "Looked for gild's mark in ${#files[@]} files"
    ((status == 0 && ${#files[@]} > 0))
}

in_build_dir() {
    cd "$WORK_DIR/build"
    "$@"
}

source "$RECIPE_DIR/recipe.sh"
if [[ ! -e prepared ]]; then
    rm -rf source build
    mkdir build
    in_build_dir prepare
    touch "$WORK_DIR/prepared"
fi
linked_files | xargs --delimiter='\n' rm -f
in_build_dir build
in_build_dir run_tests
[[ $LABEL != gild ]] || check_marks
