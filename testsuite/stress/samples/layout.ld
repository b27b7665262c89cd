ENTRY(_start)
PHDRS { code PT_LOAD FILEHDR PHDRS; data PT_LOAD; }
MEMORY { ram (rwx) : ORIGIN = 0x400200, LENGTH = 1M }
SECTIONS {
    . = 0x400000 + SIZEOF_HEADERS;
    .text : { KEEP(*(SORT(.text.*))) *(EXCLUDE_FILE(*x.o) .text) } >ram :code =0x90
    .data ALIGN(4096) : AT(ADDR(.text) + 8192) { PROVIDE(edge = .); LONG(8 / 2 % 3) *(.data) . += 16; } :data
    size = DEFINED(edge) ? SIZEOF(.text) << 1 : MAX(1, 2);
    /DISCARD/ : { *(.comment .note*) }
}
