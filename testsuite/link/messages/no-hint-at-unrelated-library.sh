# A library is not suggested just because it has a main, or a copy of the missing inline function.
gild_only
compile other.cc -fPIC <<<'inline int helper() { return 1; } int main() { return helper(); }'
$CC -shared other.o -o libunrelated.so
compile user.cc <<<'int helper(); int user() { return helper(); }'
expect_status 1 $CC user.o -L. -o bad 2>messages
expect_match 'undefined symbol: main' cat messages
expect_match 'undefined symbol: helper' cat messages
expect_no_match 'add -l' cat messages
