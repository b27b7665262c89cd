# dwp takes gold's options, response files, and the empty files that build systems make.
source "${TEST_SCRIPT%/*}/common.bash"
compile one.c -g -gsplit-dwarf -fPIC <<<'int one;'
compile two.c -g -gsplit-dwarf -fPIC <<<'int two;'
$LD -shared one.o -o one.so
$LD -shared one.o two.o -o both.so
$DWP -o out.dwp one.dwo two.dwo
touch empty.dwo
cp two.dwo 'with space.dwo'
printf -- '--output\r\nlisted.dwp\r\none.dwo\r\nempty.dwo\r\n"with space.dwo"' >arguments
$DWP @arguments
cmp out.dwp listed.dwp
expect_output "$PWD/one.dwo"$'\n'two.dwo bash -c "$DWP two.dwo -v --exec=one.so -omixed.dwp 2>&1"
cmp out.dwp mixed.dwp

$DWP --exec one.so
$DWP --verify-only -e one.so
expect_status 1 $DWP --verify-only -e both.so -o one.so.dwp
expect_match 'missing entry for the unit of .*two.dwo' bash -c "$DWP --verify-only -o one.so.dwp two.dwo 2>&1 || true"
$DWP -o one.so.dwp one.so.dwp two.dwo
cmp out.dwp one.so.dwp

$DWP -o nothing.dwp empty.dwo
$DWP -o again.dwp one.dwo nothing.dwp two.dwo
cmp out.dwp again.dwp
expect_match '^Usage: dwp' $DWP --help
expect_match gild $DWP -V
expect_refusal 'unknown option --frob' --frob -o out.dwp one.dwo
expect_refusal 'option -o needs an argument' one.dwo -o
expect_refusal 'no output file' one.dwo
expect_refusal 'no input files' -o out.dwp
