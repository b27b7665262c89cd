# The script that --verbose prints gives the built-in layout, for every kind of output. It can be edited.
gild_only
print_script() {
    $CC_AS_LD "$@" -nostdlib -Wl,--verbose | sed '/^=========/,/^=========/!d;/^=========/d'
}
# The segments, the sections that hold anything, the global symbols and all loaded bytes.
describe() {
    $READELF -lW "$1" | grep -E '^  [A-Z_]+ +0x'
    $OBJDUMP -hw "$1" | awk '/^ *[0-9]+ / && $3 !~ /^0+$/ { $1 = ""; print }'
    $NM -g "$1" | awk '{ print $1, $NF }'
    $OBJDUMP -s "$1" | awk '/^Contents/ { is_shown = $4 != ".dynsym:" } is_shown'
}
compile main.c -fPIC -g -ffunction-sections -fdata-sections <<'EOF'
#include <stdio.h>
__thread int started = 1, zero;
int order, *const pointer = &order;
__attribute__((section("own_data"))) int own = 2;
__attribute__((section("own_constants"))) const int constant = 3;
__attribute__((constructor(200))) static void second(void) { order = order * 10 + 2; }
__attribute__((constructor)) static void third(void) { order = order * 10 + 3; }
__attribute__((constructor(101))) static void first(void) { order = order * 10 + 1; }
__attribute__((section(".text.unlikely"))) int rare(void) { return own + constant + zero; }
int main(void) { printf("%d\n", *pointer + started); return rare(); }
EOF
# Without these, the two bounds of an empty array, or of no relocations for IFUNCs, could be anywhere.
compile early.c -fPIC <<'EOF'
static void early(void) {}
static void *choose(void) { return early; }
static void chosen(void) __attribute__((ifunc("choose")));
static void call(void) { chosen(); }
__attribute__((section(".preinit_array"))) void (*hook)(void) = call;
EOF
for mode in "${ALL_MODES[@]}" -shared '-pie -Wl,-z,now' '-pie -Wl,-z,norelro,-z,noseparate-code'; do
    objects='main.o early.o'
    [[ $mode != -shared ]] || objects=main.o
    print_script $mode >default.ld
    # On AArch64, a script turns relaxation off, and so does giving any section an address.
    if on aarch64; then objects+=' -Wl,--section-start=.absent=0'; fi
    $CC_AS_LD $mode $objects -Wl,--build-id=0x01 -o prog
    describe prog >built-in
    $CC_AS_LD $mode $objects -Wl,--build-id=0x01 -T default.ld -o prog
    describe prog >scripted
    diff built-in scripted
done
expect_match 'SEARCH_DIR\("=/usr/local/lib"\)' cat default.ld
expect_match '^SECTIONS' $CC_AS_LD main.o -Wl,--verbose -o prog

$LD -r --verbose | sed '/^=========/,/^=========/!d;/^=========/d' >partial.ld
$LD -r main.o -o built-in.o
$LD -r main.o -T partial.ld -o scripted.o
cmp built-in.o scripted.o

# glibc's build anchors its edits on the lines of .hash, .gnu.hash, DATA_SEGMENT_ALIGN, .dynbss and .jcr.
print_script -shared | sed \
    -e 's/^.*\.gnu\.hash[[:blank:]]*:.*$/.note.ABI-tag : { *(.note.ABI-tag) } &/' \
    -e '/^[[:blank:]]*\.hash[[:blank:]]*:.*$/{h;d;}' -e '/DATA_SEGMENT_ALIGN/{H;g}' \
    -e 's/^.*\*(\.dynbss).*$/& PROVIDE(pointers = .); *(freeres_ptrs) PROVIDE(pointers_end = .);/' \
    -e 's@^.*\*(\.jcr).*$@& PROVIDE(tables = .); __libc_IO_vtables : { *(__libc_IO_vtables) } PROVIDE(tables_end = .);@' \
    >edited.ld
compile lib.c -fPIC <<'EOF'
__attribute__((section("__libc_IO_vtables"))) void *table[2] = { table };
__asm__(".section freeres_ptrs, \"aw\", %nobits; .zero 24; .text");
extern char pointers[], pointers_end[], tables[], tables_end[];
int measure(void) { return (pointers_end - pointers) + (tables_end - tables) / sizeof *table; }
EOF
$CC_AS_LD -shared lib.o -T edited.ld -Wl,--hash-style=both,-z,defs -o lib.so
compile user.c -fPIC <<<'int measure(void); int main(void) { return measure(); }'
$CC user.o ./lib.so -o prog
expect_status 26 run ./prog
expect_that "$(section_address lib.so __libc_IO_vtables) < $(section_address lib.so .dynamic)"
expect_that "$(section_address lib.so .hash) > $(section_address lib.so .text)"
