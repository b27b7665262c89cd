# Under --run, gcc and clang link with gild and the added options, whichever linker they are asked for.
needs_build_tree
empty_main
# As rustc does, name a folder that has another linker.
mkdir other
for name in ld ld.bfd ld.gold ld.lld ld.mold; do
    ln -s /bin/false other/$name
done
check() {
    rm -f prog
    "$GILD" --run --build-id=0x1234 -- "$@" main.o -o prog
    expect_match gild $READELF -p .comment prog
    expect_equal 1234 "$(build_id prog)"
}
for choice in "" -fuse-ld={bfd,gold,lld,mold}; do
    check ${GNU_CC% -fuse-ld=bfd} $choice
    check ${GNU_CC% -fuse-ld=bfd} -Bother/ $choice
    check $CLANG $CLANG_TARGET $choice
done
check $CLANG $CLANG_TARGET -fuse-ld=gild
check $CLANG $CLANG_TARGET -fuse-ld="$PWD/other/ld"
check $CLANG $CLANG_TARGET --ld-path="$PWD/other/ld"
run ./prog

# The choice of linker still decides between gold's rules and GNU ld's.
expect_match '^GNU gold' "$GILD" --run -- $GNU_CC -fuse-ld=gold -Wl,--version
expect_match '^GNU ld \(gild\)' "$GILD" --run -- $GNU_CC -fuse-ld=gold -fuse-ld=bfd -Wl,--version
for name in ld ld.gold ld.lld $TRIPLET-ld $TRIPLET-ld.gold; do
    expect_match gild "$GILD" --run -- $name --version
done
