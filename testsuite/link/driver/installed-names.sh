# make install honours DESTDIR, and a compiler that is pointed at the result links with gild.
only_on x86_64
gild_only
[[ -f $BUILD_DIR/Makefile ]] || skip "the linker is not in a build tree"
make -s -C "$BUILD_DIR" install DESTDIR="$PWD/unmarked/staging" prefix=/opt/linker
# A link that names the staging directory would dangle now.
mv unmarked/staging/opt/linker unmarked/moved
empty_main
names=(bin/{gild,ld.gild,gild-dwp} libexec/gild/{ld,ld.gold})
if grep -q "^S..GOLD_NAMES_TRUE..=\"\"" "$BUILD_DIR/config.status"; then
    names+=(bin/{ld.gold,gold} bin/{x86_64,i686,sparc64}-linux-gnu-ld.gold)
    names+=(bin/{dwp,x86_64-linux-gnu-dwp})
    expect_match '^\.TH' cat unmarked/moved/share/man/man1/dwp.1
    PATH=$PWD/unmarked/moved/bin:$PATH gcc -fuse-ld=gold main.o -o by_path
    run ./by_path
fi
for name in "${names[@]}"; do
    expect_match gild unmarked/moved/$name --version
done
expect_match '^\.TH' cat unmarked/moved/share/man/man1/gild.1
gcc -Bunmarked/moved/libexec/gild/ main.o -o by_prefix
run ./by_prefix

# --program-prefix sets this variable. Every link must still lead to the program, and --run must find them.
renamed=(-s -C "$BUILD_DIR" DESTDIR="$PWD/unmarked/re named" prefix=/opt/linker 'transform=s,^,my-,')
make "${renamed[@]}" install
expect_output '' find -L "unmarked/re named" -type l
expect_output '' find "unmarked/re named/opt/linker/bin" -mindepth 1 ! -name 'my-*'
"unmarked/re named/opt/linker/bin/my-gild" --run -- gcc main.o -o by_run
run ./by_run
make "${renamed[@]}" uninstall
expect_output '' find "unmarked/re named" ! -type d
