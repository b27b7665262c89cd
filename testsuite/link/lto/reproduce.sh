# The archive of an LTO link gives the same bytes without the inputs, and without running a compiler.
gild_only
only_on x86_64
mkdir old
cd old || exit
echo 'int part(void); int common; int __wrap_part(void) { return 7; } int main(void) { return part() + common; }' >main.c
echo 'int part(void) { return 8; }' >part.c
echo 'int spare(void) { return 9; }' >spare.c
compilers=("$CC -flto" "clang-19 -B$LINKER_DIR -fuse-ld=gold -flto" "clang-19 -B$LINKER_DIR -fuse-ld=gold -flto=thin")
for number in "${!compilers[@]}"; do
    ${compilers[number]} -O2 -g -fcommon -c main.c part.c spare.c
    rm -f parts.a
    if ((number == 0)); then gcc-ar rc parts.a spare.o part.o; else llvm-ar-19 rc parts.a spare.o part.o; fi
    ${compilers[number]} -O2 main.o parts.a -Wl,--wrap=part,--fatal-warnings,--reproduce=../$number.tar -o ../$number.prog
done
cd .. || exit
rm -r old
for number in "${!compilers[@]}"; do
    tar xf $number.tar
    (cd $number && PATH=/nowhere "$LINKER_DIR/ld" @response.txt)
    cmp $number/$number.prog $number.prog
    expect_status 7 run ./$number.prog
done
truncate -s -3 0/inputs/plugin-record
cd 0 || exit
expect_error 'not a record' -- "$LINKER_DIR/ld" @response.txt -o failed
cd .. || exit
rm -r "${!compilers[@]}"
