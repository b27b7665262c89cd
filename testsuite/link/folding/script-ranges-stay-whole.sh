# What a script puts between symbols stays there, though nothing refers to it and it has a twin.
gild_only
compile parts.s <<'EOF'
    .macro twins name, flags, value
    .section \name\().a, "\flags"
    .long \value
    .section \name\().b, "\flags"
    .long \value
    .endm
    twins .rodata.entry, a, 1
    twins .rodata.own, a, 2
    twins .text.kept, ax, 3
    twins .text.twin, ax, 4
EOF
bare_start
cat >ranges.ld <<'EOF'
SECTIONS {
    .text : {
        *(.text .text.twin.a)
        copied = .; *(.text.twin.b) copied_end = .;
        kept = .; KEEP(*(.text.kept.*)) kept_end = .;
    }
    .rodata : { table = .; *(.rodata.entry.*) table_end = .; }
    .own : { *(.rodata.own.*) }
}
EOF
$LD start.o parts.o -T ranges.ld --icf=safe -o prog
span() { echo $(($(symbol_address prog "$1_end") - $(symbol_address prog "$1"))); }
expect_equal "$(span copied) $(span kept) $(span table)" "4 8 8"
expect_that "$(section_size prog .own) == 8"
