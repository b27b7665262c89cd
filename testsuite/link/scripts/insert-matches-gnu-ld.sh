# INSERT puts a section where GNU ld does: after the orphans of its neighbour, and in that neighbour's segment.
source "${TEST_SCRIPT%/*}/common.bash"
only_on x86_64 i386
mkdir unmarked
eight=0000000000000000
pieces a .text:ax:8:$eight .code:ax:8:$eight .stray_code:ax:8:$eight .rodata:a:8:$eight .table:a:8:$eight \
    .stray_table:a:8:$eight .data:aw:8:$eight .state:aw:8:$eight .stray_state:aw:8:$eight .bss:awb:8:$eight \
    .zeros:awb:8:$eight .stray_zeros:awb:8:$eight
places() {
    $NM "$1" | awk '$3 ~ /^a_/ { print $3, $1 }' | sort | xargs
}
for case in code:{AFTER,BEFORE}:.text code:AFTER:.rodata table:{AFTER,BEFORE}:{.text,.rodata,.data,.bss} \
    {state,zeros}:{AFTER,BEFORE}:{.data,.bss} state:AFTER:.rodata; do
    IFS=: read -r name side neighbour <<<"$case"
    link_with prog a.o <<<"SECTIONS { start = .; .$name : { *(.$name) } stop = .; } INSERT $side $neighbour;"
    $GNU_LD -e 0 -T script.ld a.o -o unmarked/prog
    expect_equal "$case $(places unmarked/prog)" "$case $(places prog)"
    expect_that "$(symbol_address prog stop) - $(symbol_address prog start) == 8"
done

# No segment becomes both writable and executable, and the marks still enclose just the section.
unlike_gnu_ld 'it makes the code writable'
link_with prog a.o <<<'SECTIONS { start = .; .state : { *(.state) } stop = .; } INSERT AFTER .text;'
expect_no_match RWE loads prog
expect_that "$(symbol_address prog stop) - $(symbol_address prog start) == 8"
