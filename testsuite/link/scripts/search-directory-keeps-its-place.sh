# SEARCH_DIR counts as a -L in the place of its script's -T.
bare_start
for place in scripted given; do
    mkdir $place
    compile $place.c <<<"int wanted, from_$place;"
    $AR rcs $place/libwanted.a $place.o
done
echo 'SEARCH_DIR(scripted) SECTIONS { . = 0x100000; .text : { *(.text) } }' >script.ld
$LD start.o -u wanted -T script.ld -Lgiven -lwanted -o prog
expect_match from_scripted $NM prog
$LD start.o -u wanted -Lgiven -T script.ld -Lother -lwanted -o prog
expect_match from_given $NM prog
$LD start.o -u wanted -nostdlib -T script.ld -Lgiven -lwanted -o prog
expect_match from_given $NM prog
