# As in gold, the last of several letters may take the next word, and only files follow "--".
unlike_gnu_ld 'it has neither form'
bare_start
$LD -r -o expected.o start.o
$LD -ro joined.o start.o
cmp expected.o joined.o
cp start.o ./-start.o
$LD -o prog -- -start.o
expect_match _start $NM prog

gild_only
expect_error 'unknown option: -rdynamic' -- $LD -rdynamic start.o -o refused
