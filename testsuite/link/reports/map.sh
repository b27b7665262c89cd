# The map says why members are linked, what is discarded, and where sections and symbols are.
compile member.cc <<<'namespace lib { int helper(int) { return 0; } }'
$AR rcs libparts.a member.o
compile common.c -fcommon <<<'char pool[48];'
compile main.cc -ffunction-sections <<'END'
namespace lib { int helper(int); }
extern char pool[];
extern "C" void dead() {}
int main() { return lib::helper(pool[0]); }
END
$CC main.o common.o libparts.a -Wl,--gc-sections,--defsym=answer=42,-Map=map -o prog
expect_match '^libparts.a\(member.o\) +main.o \(lib::helper\(int\)\)$' cat map
expect_match '^pool +0x30 +common.o$' cat map
expect_match '^ .text.dead +0x0+ +0x[0-9a-f]+ main.o$' sed -n '/^Discarded input/,/^Memory/p' map
hex() { printf '0x0*%x' "$1"; }
expect_match "^\.text +$(hex "$(section_address prog .text)") +$(hex "$(section_size prog .text)")$" cat map
expect_match "^ \.text\.main +$(hex "$(symbol_address prog main)") +0x[0-9a-f]+ main.o$" cat map
expect_match "^ +$(hex "$(symbol_address prog _ZN3lib6helperEi)") +lib::helper\(int\)$" cat map
expect_match '^ +0x0*2a +answer = 0x2a$' cat map

# The members and the padding of a section add up to it.
sizes=$(sed -n '/^\.text /,/^$/p' map | sed -nE 's/^ .* 0x[0-9a-f]{8,} +(0x[0-9a-f]+) .*/\1 +/p')
expect_that "$sizes 0 == $(section_size prog .text)"
