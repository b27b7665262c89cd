# Reading outputs. Numbers are printed in decimal, lists on one line; asking for what is absent fails.

# symbol_address FILE NAME
symbol_address() {
    local value
    value=$($NM "$1" | awk -v name="$2" '$3 == name { print $1 }')
    [[ $value =~ ^[0-9a-f]+$ ]] || fail "$1 does not define $2 exactly once"
    echo $((16#$value))
}

# section_field FILE SECTION COLUMN: counts readelf's columns from the name.
section_field() {
    local value
    value=$($READELF -S "$1" | sed -n 's/^ *\[ *[0-9]*\] //p' |
        awk -v name="$2" -v column="$3" '$1 == name { print $column }')
    [[ $value =~ ^[0-9a-f]+$ ]] || fail "$1 does not have exactly one section $2"
    echo $((16#$value))
}

# section_address FILE SECTION
section_address() {
    section_field "$1" "$2" 3
}

# section_offset FILE SECTION
section_offset() {
    section_field "$1" "$2" 4
}

# section_size FILE SECTION
section_size() {
    section_field "$1" "$2" 5
}

# section_bytes FILE SECTION: the contents in hexadecimal, without spaces.
section_bytes() {
    od -An -v -tx1 -j "$(section_offset "$1" "$2")" -N "$(section_size "$1" "$2")" "$1" | tr -d ' \n'
}

# segment_flags FILE TYPE ADDRESS: such as RW or RE, for the segment of that type that holds the address.
# Prints "none" if there is no such segment.
segment_flags() {
    local listing type start size flags
    listing=$($READELF -l "$1") # Through a pipe, the early return could kill readelf, which fails the test.
    while read -r type _ start _ _ size flags; do
        if [[ $type == "$2" ]] && (($3 >= start && $3 < start + size)); then
            echo "${flags//[^RWE]/}"
            return
        fi
    done <<<"$listing"
    echo none
}

# needed_libraries FILE: without the toolchain's own.
needed_libraries() {
    $READELF -d "$1" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p' |
        sed -E '/^(libc|libgcc_s|ld-linux.*)\.so/d' | xargs
}

# exported_symbols FILE: sorted, with their versions, and without those that a linker may add by itself.
exported_symbols() {
    $NM -D --defined-only "$1" | awk '$2 != "A" { print $3 }' |
        sed -E '/^(_init|_fini|_end|_edata|__bss_start)(@|$)/d' | sort | xargs
}

# build_id FILE
build_id() {
    $READELF -n "$1" | sed -n 's/.*Build ID: //p'
}

# disassemble FILE FUNCTION
disassemble() {
    $OBJDUMP --no-show-raw-insn --disassemble="$2" "$1" | grep -E '^ *[0-9a-f]+:'
}

# count_text FILE TEXT: how often the text occurs in the file's bytes.
count_text() {
    { grep -aoF -- "$2" "$1" || (($? == 1)); } | wc -l
}

# debug PROGRAM COMMAND...: runs the commands in gdb.
debug() {
    local program=$1 command arguments=()
    shift
    for command; do
        arguments+=(-ex "$command")
    done
    gdb -batch -nx -iex 'set debuginfod enabled off' "${arguments[@]}" "$program" 2>&1
}

# needs_dynamic_build: the test needs LD_PRELOAD or a plugin, which a static linker cannot load.
needs_dynamic_build() {
    [[ $(readelf --program-headers "$LINKER") == *INTERP* ]] || skip 'needs a linker that is not static'
}
