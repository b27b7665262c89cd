# A segment of PHDRS is loaded where its contents are, even if .tbss comes before them.
source "${TEST_SCRIPT%/*}/common.bash"
pieces parts .tbss:awTb:1:0000 .data:aw:1:0102
link_with prog parts.o <<'END'
PHDRS { data PT_LOAD; tls PT_TLS; }
SECTIONS {
  .tbss 0x400000 : { *(.tbss) } :data :tls
  .data : AT(0x1000) { *(.data) } :data
}
END
expect_equal "$(loads prog)" 400000@1000:2/2:RW
