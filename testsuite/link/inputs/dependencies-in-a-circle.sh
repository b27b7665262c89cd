# Following dependencies ends even if a library needs its own file, under a name that is not its soname.
bare_start
$LD -shared start.o -soname libring.so -o old.so
$LD -shared start.o old.so -soname libring.so.2 -o libring.so
$LD start.o -L. -rpath-link . --copy-dt-needed-entries -lring -o prog
expect_match libring.so.2 needed_libraries prog
