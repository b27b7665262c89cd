# The library on the search path that defines a missing symbol is named, and adding it mends the link.
gild_only
compile math.c <<<'double cos(double); int main(int count, char **words) { return cos(count) > 1; }'
expect_error cos 'add -lm$' -- $CC math.o -o prog
expect_error cos 'libm.a defines it; add -lm$' -- $CC -static math.o -o prog
compile new.cc <<<'int main() { return *new int(0); }'
expect_error 'operator new' 'add -lstdc\+\+, or link with g\+\+' -- $CC new.o -o prog

# Neither damaged files nor a pipe on the path get in the way.
mkdir -p unmarked/libs
shared_library libown.so <<<'int own_function(void) { return 0; }'
mv libown.so unmarked/libs/
head -c 200 unmarked/libs/libown.so >unmarked/libs/libcut.so
printf '!<arch>\nnonsense' >unmarked/libs/libbad.a
echo 'GROUP ( libloop.so' >unmarked/libs/libloop.so
mkfifo unmarked/libs/libpipe.so
compile own.c <<<'int own_function(void); int main(void) { return own_function(); }'
expect_error own_function 'add -lown$' -- $CC own.o -Lunmarked/libs -o prog >messages
expect_equal 1 "$(grep -c '^gild:' messages)"
$CC own.o -Lunmarked/libs -lown -o prog
expect_error own_function -- $CC -static own.o -Lunmarked/libs -o static >messages
expect_no_match hint cat messages
