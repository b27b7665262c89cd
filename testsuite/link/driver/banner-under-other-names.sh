# Under any other name the banner suits Linux, which wants "GNU ld" first and a version last.
only_on x86_64
gild_only
ln -s "$LINKER" gild
for name in ./gild "$LINKER_DIR/ld"; do
    "$name" --version >banner
    expect_match '^GNU ld .*gild.* 2\.[0-9]+$' head -n 1 banner
    expect_no_match 'GNU gold' cat banner
done
