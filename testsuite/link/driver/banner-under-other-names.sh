# Under any other name the banner suits Linux, which wants "GNU ld" first and a version last; libffi, which reads
# the number after the parenthesis; and libtool, which takes " 0." or " 1." anywhere in -v for an ancient GNU ld.
only_on x86_64
gild_only
ln -s "$LINKER" gild
for name in ./gild "$LINKER_DIR/ld"; do
    expect_output 'GNU ld (gild) 2.44' "$name" -v
    "$name" -V >banner
    expect_output 'GNU ld (gild) 2.44' head -n 1 banner
    expect_no_match ' [01]\.' cat banner
    "$name" --version >banner
    expect_output 'GNU ld (gild) 2.44' head -n 1 banner
    expect_match '^gild [0-9]+\.[0-9.]+$' tail -n 1 banner
    expect_no_match 'GNU gold' cat banner
done
