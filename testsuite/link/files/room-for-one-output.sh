# A link that fitted on its disk fits again, and gives up the old output only when the new one is whole.
gild_only
only_on x86_64
unshare -rm true || skip 'no mount namespace is to be had'
bare_start
for size in 5 6 12; do
    compile $size.c <<<"char big[$size << 20] = { $size };"
done
compile overflow.s <<<'.data; .byte _start'
$LD start.o 5.o -o first
$LD start.o 6.o -o second
mkdir small
unshare -rm bash -ec "mount -t tmpfs -o size=10m none small
    $LD start.o 5.o -o small/prog
    $LD start.o 6.o overflow.o -o small/prog 2>late-error || cp small/prog after-error
    $LD start.o 12.o -o small/prog 2>too-large || cp small/prog after-too-large
    $LD start.o 6.o -o small/prog
    cp -p small/prog relinked"
expect_match R_X86_64_8 cat late-error
cmp first after-error
expect_match 'No space left' cat too-large
cmp first after-too-large
cmp second relinked
[[ -x relinked ]]

# So does a report.
for number in {1..10000}; do
    echo ".globl a_symbol_with_the_number_$number; a_symbol_with_the_number_$number: .byte 0"
done | compile symbols.s
$LD start.o symbols.o -o prog -Map=map
unshare -rm bash -ec "mount -t tmpfs -o size=$(($(stat -c %s map) * 3 / 2)) none small
    $LD start.o symbols.o -o prog -Map=small/map
    $LD start.o symbols.o -o prog -Map=small/map
    cmp map small/map"
