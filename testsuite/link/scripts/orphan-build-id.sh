# The build id that a compiler asks for comes before a script's sections, not between the constants and the
# copy of the variables. A raw image has none.
source "${TEST_SCRIPT%/*}/common.bash"
pieces parts .rodata:a:1:01020304 .data:aw:1:05060708
cat >script.ld <<'END'
SECTIONS {
  . = 0x1000;
  .rodata : { *(.rodata) } copy = .;
  .data 0x100000 : AT(copy) { *(.data) }
}
END
$LD -e 0 -T script.ld --build-id parts.o -o prog
expect_that "$(section_address prog .note.gnu.build-id) == 0x1000"
$LD -e 0 -T script.ld --build-id parts.o --oformat binary -o image
expect_equal "$(file_bytes image)" 0102030405060708

# Without such a copy, the first bytes stay the script's, as they do with gold.
unlike_gnu_ld "it puts the build id first in any case"
sed 's/AT(copy)//' script.ld >plain.ld
$LD -e 0 -T plain.ld --build-id parts.o -o prog
expect_that "$(section_address prog .rodata) == 0x1000"
