# make install honours DESTDIR, and a compiler that is pointed at the result links with gild.
only_on x86_64
gild_only
[[ -f $BUILD_DIR/Makefile ]] || skip "the linker is not in a build tree"
make -s -C "$BUILD_DIR" install DESTDIR="$PWD/unmarked/staging" prefix=/opt/linker
# A link that names the staging directory would dangle now.
mv unmarked/staging/opt/linker unmarked/moved
for name in bin/{gild,ld.gild,ld.gold,gold} bin/{x86_64,i686,sparc64}-linux-gnu-ld.gold libexec/gild/{ld,ld.gold}; do
    expect_match gild unmarked/moved/$name --version
done
expect_match '^\.TH' cat unmarked/moved/share/man/man1/gild.1
empty_main
gcc -Bunmarked/moved/libexec/gild/ main.o -o by_prefix
PATH=$PWD/unmarked/moved/bin:$PATH gcc -fuse-ld=gold main.o -o by_path
run ./by_prefix
run ./by_path
