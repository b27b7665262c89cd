# --run hands on arguments, the exit status and signals unchanged, and makes no files.
only_on x86_64
needs_build_tree
odd=$'a "b" \'c\' \\ $(touch d)\n*'
expect_output "<$odd><><--run><-->" "$GILD" --run -- printf '<%s>' "$odd" '' --run --
expect_status 42 "$GILD" --run -- sh -c 'exit 42'
expect_output -15 python3 -c 'import subprocess, sys; print(subprocess.call(sys.argv[1:]))' \
    "$GILD" --run -- sh -c 'kill $$'
expect_output "$(grep SigIgn /proc/self/status)" "$GILD" --run -- grep SigIgn /proc/self/status
expect_status 127 "$GILD" --run -- ./absent
expect_status 126 "$GILD" --run -- /
mkdir empty
HOME=$PWD/empty TMPDIR=$PWD/empty "$GILD" --run --incremental -- true
expect_output '' ls -A . --ignore=empty
expect_output '' ls -A empty

# Options stay whole too, and a --run inside another adds to them.
empty_main
"$GILD" --run -rpath "$odd" -- "$GILD" --run --build-id=0x1234 -- gcc main.o -o prog
[[ $($READELF -d prog) == *"[$odd]"* ]] || fail "the run path was changed"
expect_equal 1234 "$(build_id prog)"

expect_error "needs '--'" -- "$GILD" --run make
expect_error "needs '--'" -- "$GILD" --run --
expect_error 'unknown option: --incrementl' -- "$GILD" --run --incrementl -- touch a.out
expect_error 'cannot add -o' -- "$GILD" --run -o same -- touch same
expect_error 'must come first' -- "$GILD" --incremental --run -- true
expect_error 'does not hold links' -- "$LINKER" --run -- true
