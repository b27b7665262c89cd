# A file that SECTIONS names outright is linked, once, whether or not the command line names it too.
bare_start
echo 'SECTIONS { . = 0x500000; .text : { start.o(.text) } }' >script
$LD -T script -o alone
$LD -T script start.o -o twice
expect_equal "$(symbol_address alone _start)" $((0x500000))
cmp alone twice
