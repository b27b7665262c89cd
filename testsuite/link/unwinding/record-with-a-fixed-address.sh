# An FDE that spells out its address needs no relocation to stay. One with a zero or a distance there is what
# a partial link has left of a dropped function.
record() { echo ".long 20, . - $1, $2, 0x100, 0, 0"; }
cie() { echo "$1: .long 20, 0; .byte 1, 'z', 'R', 0, 1, 0x78, 8, 1, $2, 0, 0, 0, 0, 0, 0, 0"; }
compile rom.s <<EOF
.section .eh_frame,"a",@progbits
$(cie .Labsolute 0x03)
$(record .Labsolute 0x70000000)
$(record .Labsolute 0)
$(cie .Ldistance 0x1b)
$(record .Ldistance 0x40)
EOF
bare_start
$LD -r rom.o -o joined.o
for records in rom.o joined.o; do
    $LD --gc-sections --eh-frame-hdr start.o $records -o prog
    $READELF --debug-dump=frames prog >frames
    expect_match 'FDE .*pc=0*70000000\.\.0*70000100$' cat frames
done

gild_only
expect_output 1 grep -c FDE frames
compile long.s <<<'.section .eh_frame,"a",@progbits; .long -1, 0, 0'
expect_error long.o '64-bit length' -- $LD start.o long.o -o long
