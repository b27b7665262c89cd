# The IFUNC relocations of a static program still name its symbol table, or binutils would refuse the file.
gild_only
only_on x86_64 aarch64
printing_main
value_object 1
expect_full_link '' -static main.o value.o -o prog
value_object 2
expect_update -static main.o value.o -o prog
expect_output 2 run ./prog
expect_match ' T value$' $NM prog
symbol_table=$($READELF -SW prog | sed -n 's/.*\[ *\([0-9]*\)\] \.dynsym .*/\1/p')
expect_equal "$($READELF -SW prog | awk '/ \.rela\.iplt / { print $(NF - 2) }')" "$symbol_table"
