# The comparison behind testsuite/projects/packages/run passes gild, and reports each way of spoiling a link.
only_on x86_64
gild_only
compare_links=$(dirname "${BASH_SOURCE[0]}")/../../projects/packages/compare-links

compile library.c -fPIC <<<'int one(void) { return 1; } int two(void) { return 2; }'
shared_library libother.so <<<'int other;'
echo 'V1 { global: one; local: *; };' >versions.map
echo 'V2 { global: one; local: *; };' >renamed.map
mkdir unmarked

# compare SCRIPT [ARGUMENT...]: links the library with a linker that consists of this shell script.
compare() {
    printf '#!/bin/sh\n%s\n' "$1" >linker
    chmod +x linker
    rm -rf unmarked/records
    "$compare_links" linker unmarked/records ld -shared --hash-style=both library.o -o unmarked/library.so "${@:2}" >report
}

# expect_difference PATTERN SCRIPT [ARGUMENT...]
expect_difference() {
    expect_status 1 compare "${@:2}"
    expect_match "$1" cat report
}

gild="$LINKER_DIR/ld \"\$@\""
compare "$gild" --version-script versions.map -rpath /here libother.so
expect_output '0 of 1 links differ' cat report
compare "$gild" --version
expect_match 'gild' cat report

expect_difference 'exit status: 1 from gild, 0 from GNU ld' "$gild -lmissing"
expect_difference 'exit status: 0 from gild, 1 from GNU ld' true -lmissing
expect_difference 'only GNU ld wrote an output' true
expect_difference 'does not name gild' '/usr/bin/ld.bfd "$@"'
expect_difference 'only gild says: beware' "echo beware >&2; $gild"
expect_difference 'only gild: needed libraries: libother.so' "$gild libother.so"
expect_difference 'only GNU ld: exports: two FUNC' "$gild --version-script versions.map"
expect_difference 'only gild: exports: one@@V2' \
    "$LINKER_DIR/ld -shared library.o -o unmarked/library.so --version-script renamed.map" --version-script versions.map
expect_difference 'only gild: DT_RUNPATH: /here' "$gild --enable-new-dtags -rpath /here"
expect_difference 'only gild: stack flags: RWE' "$gild -z execstack"

# GNU ld takes a missing note for a request for an executable stack. That is tolerated, but only from GNU ld.
$OBJCOPY --remove-section .note.GNU-stack library.o silent.o
compare "$gild" --allow-multiple-definition silent.o
expect_difference 'only gild: stack flags: RWE' "$gild -z execstack" --allow-multiple-definition silent.o
