# What follows an overlay starts after its largest section, even if its last one is empty.
source "${TEST_SCRIPT%/*}/common.bash"
unlike_gnu_ld 'it goes on after the last section that is not empty'
pieces parts .large:a:1:0102030405060708 .small:a:1:09 .next:a:1:0a
for region in '' '>ram'; do
    link_with prog parts.o <<END
${region:+MEMORY { ram : ORIGIN = 0x1000, LENGTH = 4K \}}
SECTIONS {
  OVERLAY 0x1000 : AT(0x8000) { .large { *(.large) } .small { *(.small) } .unused { *(.unused) } } $region
  .next : AT(0x9000) { *(.next) } $region
}
END
    expect_addresses prog parts_2=0x1008
done
