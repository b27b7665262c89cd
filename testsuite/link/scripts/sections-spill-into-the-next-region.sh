# With --enable-non-contiguous-regions, a section that does not fit goes to the next output that matches it.
bare_start
cat >board.ld <<'EOF'
MEMORY {
  rom : ORIGIN = 0x10000, LENGTH = 4K
  bank0 : ORIGIN = 0x20000, LENGTH = 1K
  bank1 : ORIGIN = 0x30000, LENGTH = 1K
  bank2 : ORIGIN = 0x40000, LENGTH = 1K
}
SECTIONS {
  .text : { *(.text*) *(.eh_frame) } >rom
  .low : { . += 16; *(.data.*) } >bank0
  .middle : { *(.data.*) } >bank1 AT>rom
  .high : { *(.data.*) } >bank2 AT>rom
}
EOF
buffers() {
    for buffer; do
        echo ".section .data.${buffer%=*}, \"aw\"; .globl ${buffer%=*}; ${buffer%=*}: .fill ${buffer#*=}, 1, 7"
    done | compile buffers.s
}
buffers first=700 second=700 third=700 small=308
expect_error bank0 -- $LD -T board.ld start.o buffers.o -o bad
$LD --enable-non-contiguous-regions -T board.ld start.o buffers.o -o image
expect_that "$(symbol_address image first) == 0x20010"
expect_that "$(symbol_address image small) == 0x20010 + 700"
expect_that "$(symbol_address image second) == 0x30000"
expect_that "$(symbol_address image third) == 0x40000"
expect_that "$(section_size image .high) == 700"

buffers first=700 vast=2000
expect_error 'bank2|vast' -- $LD --enable-non-contiguous-regions -T board.ld start.o buffers.o -o bad
