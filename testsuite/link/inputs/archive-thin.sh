# A thin archive's members are found relative to the archive, not to the current directory.
mkdir -p library/objects
compile library/objects/a_rather_long_member_name.c <<<'int value(void) { return 8; }'
compile main.c <<<'int value(void); int main(void) { return value(); }'
(cd library && $AR rcsT libthin.a objects/a_rather_long_member_name.o)
$CC main.o -Llibrary -lthin -o prog
expect_status 8 run ./prog
