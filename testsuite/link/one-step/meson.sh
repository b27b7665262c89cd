# Under --run, Meson links with gild even if it was told to use lld, and its probes tell the truth.
only_on x86_64
needs_build_tree
echo 'int main(void) { return 7; }' >main.c
cat >meson.build <<'END'
project('sample', 'c')
assert(not meson.get_compiler('c').has_function('no_such_function'), 'a probe was deferred')
executable('prog', 'main.c')
END
CC_LD=lld "$GILD" --run --deferred -- meson setup unmarked
"$GILD" --run --build-id=0x1234 -- meson compile -C unmarked
cp unmarked/prog .
expect_equal 1234 "$(build_id prog)"
expect_status 7 ./prog
