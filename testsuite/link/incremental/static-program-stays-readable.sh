# The IFUNC relocations of a static program still name its symbol table, or binutils would refuse the file.
gild_only
printing_main
value_object 1
expect_full_link '' -static main.o value.o -o prog
value_object 2
expect_update -static main.o value.o -o prog
expect_output 2 run ./prog
expect_match ' T value$' $NM prog
