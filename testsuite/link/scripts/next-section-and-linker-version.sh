# The default scripts of GNU ld 2.42 and later use NEXT_SECTION and LINKER_VERSION.
unlike_gnu_ld 'version 2.40 knows neither'
bare_start
compile data.s <<'END'
.section .wide, "aw"; .balign 64; .skip 5
.section .last, "aw"; .balign 32; .skip 9
END
cat >script.ld <<'END'
SECTIONS {
    .text 0x10000 : { *(.text) inside = ABSOLUTE(ALIGNOF(NEXT_SECTION)); }
    . = ALIGN(ALIGNOF(NEXT_SECTION));
    start = .;
    .empty : { *(.none) }
    .wide : { *(.wide) }
    size = SIZEOF(NEXT_SECTION);
    .last : { *(.last) }
    .comment 0 (INFO) : { *(.comment); LINKER_VERSION; }
    none = ALIGNOF(NEXT_SECTION) + SIZEOF(NEXT_SECTION);
    . = ALIGN(ALIGNOF(NEXT_SECTION));
    /DISCARD/ : { *(*) }
}
END
$LD -T script.ld start.o data.o -o prog
expect_that "$(symbol_address prog inside) == 64"
expect_that "$(symbol_address prog start) == $(section_address prog .wide)"
expect_that "$(symbol_address prog size) == 9"
expect_that "$(symbol_address prog none) == 0"
