# shellcheck shell=bash

# pieces NAME SECTION:FLAGS:ALIGNMENT:HEX...: assembles NAME.o, with these bytes in these sections. Flags that
# end in "b" make a section of as many zeros. Each piece has a global symbol: NAME_0, NAME_1 and so on.
pieces() {
    local name=$1 piece section flags alignment bytes number=0
    shift
    for piece; do
        # RISC-V's assembler would pad code for the linker to align.
        if on riscv64; then echo '.option norelax'; fi
        IFS=: read -r section flags alignment bytes <<<"$piece"
        if [[ $flags == *b ]]; then
            echo ".section $section,\"${flags%b}\",@nobits"
            bytes=${bytes//?/0}
        else
            echo ".section $section,\"$flags\",@progbits"
        fi
        echo ".balign $alignment; .globl ${name}_$number; ${name}_$((number++)):"
        fold -w2 <<<"$bytes" | sed 's/^/.byte 0x/'
    done | compile "$name.s"
}

# link_with OUTPUT ARGUMENT...: links with the script on standard input.
link_with() {
    cat >script.ld
    $LD -e 0 -T script.ld -o "$@"
}

# expect_addresses FILE NAME=ADDRESS...
expect_addresses() {
    local pair
    for pair in "${@:2}"; do
        expect_equal "${pair%=*}=$(printf '%#x' "${pair#*=}")" \
            "${pair%=*}=$(printf '%#x' "$(symbol_address "$1" "${pair%=*}")")"
    done
}

# file_bytes FILE: in hexadecimal, without spaces.
file_bytes() {
    od -An -v -tx1 "$1" | tr -d ' \n'
}

# loads FILE: the address, load address, sizes and permissions of each loadable segment, on one line.
loads() {
    local type address load_address file_size size flags
    while read -r type _ address load_address file_size size flags; do
        if [[ $type == LOAD ]]; then
            printf '%x@%x:%x/%x:%s\n' "$address" "$load_address" "$file_size" "$size" "${flags//[^RWE]/}"
        fi
    done < <($READELF -l "$1") | xargs
}
