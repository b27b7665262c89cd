# A symbol that has only a non-default version does not satisfy a plain reference.
echo 'V1 { };' >map
shared_library lib.so -Wl,--version-script=map <<<'__attribute__((symver("retired@V1"))) void old(void) {}'
compile main.c <<<'void retired(void); int main(void) { retired(); }'
expect_error retired undefined -- $CC main.o ./lib.so -o prog
