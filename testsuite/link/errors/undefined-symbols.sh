# Every undefined symbol is reported, demangled, with the object or member that refers to it.
compile member.cc <<<'namespace lost { int function(int); } int member() { return lost::function(1); }'
$AR rcs libparts.a member.o
compile main.cc <<<'extern int lost_data; int member(); int main() { return member() + lost_data; }'
expect_error 'lost::function\(int\)' lost_data undefined main.o 'libparts.a\(member.o\)' -- \
    $CC main.o libparts.a -o prog
expect_error _ZN4lost8functionEi -- $CC main.o libparts.a -Wl,--no-demangle -o prog
