# A segment of PHDRS that is loaded from ROM starts at its contents. Zeros below them stay out, with a warning.
source "${TEST_SCRIPT%/*}/common.bash"
pieces parts .code:ax:1:0102 .values:aw:1:0304 .stack:awb:1:00000000 .zeros:awb:1:0000 .fast:ax:1:0506

link_board() {
    link_with prog parts.o 2>messages <<END
MEMORY { rom : ORIGIN = 0x10000, LENGTH = 4K  fast : ORIGIN = 0x20000, LENGTH = 4K  ram : ORIGIN = 0x30000, LENGTH = 4K }
PHDRS { code PT_LOAD; data PT_LOAD; }
SECTIONS { .code : { *(.code) } >rom :code  $1  /DISCARD/ : { *(.stack .fast) } }
END
}

link_board '.stack : { *(.stack) } >ram :data  .values : { *(.values) } >ram AT>rom  .zeros : { *(.zeros) } >ram'
expect_match 'section .?\.stack' cat messages
expect_addresses prog parts_2=0x30000 parts_1=0x30004 parts_3=0x30006
expect_match ' 30004@10002:2/' loads prog
$OBJCOPY -O binary prog image
expect_equal "$(file_bytes image)" 01020304

link_board '.values : { *(.values) } >ram AT>rom :data  .fast : { *(.fast) } >fast AT>rom  .zeros : { *(.zeros) } >fast'
expect_match 'section .?\.zeros' cat messages
expect_addresses prog parts_1=0x30000 parts_4=0x20000 parts_3=0x20002
expect_match ' 30000@10002:4/' loads prog
