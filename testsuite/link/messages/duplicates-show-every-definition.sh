# One message for a name shows where each definition is, why a member is linked, and the likely cause.
gild_only
printf '\nint counter = 1;\n' >common.h
compile one.c -g <<<$'#include "common.h"\nint twin(void) { return 1; }'
compile two.c -g <<<$'#include "common.h"\n\nint twin(void) { return 2; }\nint wanted;'
compile three.c <<<'int twin(void) { return 3; }'
$AR rcs libtwo.a two.o
compile main.c <<<'extern int wanted; int main(void) { return wanted; }'
expect_error 'duplicate symbol: twin' 'one.c:2: defined in one.o' 'two.c:3: defined in libtwo.a\(two.o\)' \
    'defined in three.o:\(.text' "libtwo.a\(two.o\) is linked because main.o needs 'wanted'" \
    'common.h:2: defined in one.o' 'declare the variable extern' -- $CC main.o one.o libtwo.a three.o -o prog >messages
expect_equal 2 "$(grep -c 'duplicate symbol' messages)"
expect_error twin 'the same object is linked twice' -- $CC main.o three.o three.o -o prog
expect_error twin -- $CC main.o one.o three.o -Wl,--defsym=twin=1 -o prog
