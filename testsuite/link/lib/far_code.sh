# For tests of thunks.

# code_filler NAME MIB...: NAME.o has a section of code of each size. They are zeros, which take no room on disk.
code_filler() {
    local size number=0
    for size in "${@:2}"; do
        echo ".section .text.$1$((number++)), \"axR\", @nobits; .p2align 2; .skip $size << 20"
    done | compile "$1.s" -Wa,--no-warn
}

# count_errata FILE: prints how many sequences of the Cortex-A53 errata 843419 and 835769 it has.
count_errata() {
    $OBJDUMP -d --no-show-raw-insn "$1" | python3 "$LIB_DIR/find_errata.py"
}
