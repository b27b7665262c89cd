# Shared by the tests of this folder.
# shellcheck shell=bash disable=SC2034
gild_only

# These compile sources that include no system header, as C or C++ by their suffix.
gcc_compiler="$CC -fPIC -c"
clang_compiler="$CLANG --target=$TRIPLET -fintegrated-as -fPIC -c"
on sparc32 && clang_compiler+=" -m32"
# Split DWARF can have no relocations, so the code must keep its length.
on riscv64 && clang_compiler+=" -mno-relax"
COMPILERS=("$gcc_compiler" "$clang_compiler")

# check_odr ARGUMENT...: links a library, and prints the warnings.
check_odr() {
    $LD -shared --detect-odr-violations "$@" -o checked.so 2>&1
}

# expect_warning MESSAGES PATTERN...: successive lines of one warning match the patterns.
expect_warning() {
    local lines pattern
    mapfile -t lines < <(grep -E -A4 -- "^gild: warning: $2" <<<"$1" || true)
    ((${#lines[@]} > 0)) || fail "$1"$'\n'"no warning matches '$2'"
    for pattern in "${@:3}"; do
        lines=("${lines[@]:1}")
        [[ ${lines[0]-} =~ $pattern ]] || fail "$1"$'\n'"after '$2', '${lines[0]-}' does not match '$pattern'"
    done
}

# debug_bytes FILE: the total size of its .debug sections.
debug_bytes() {
    local name total=0
    for name in $($READELF -S "$1" | grep -o '\.debug_[a-z_]*'); do
        total=$((total + $(section_size "$1" "$name")))
    done
    echo $total
}

# Two units of a C++ program that share a template and an inline function. It returns 0.
write_shapes_program() {
    cat >shapes.h <<'EOF'
namespace shapes {
template <class T> struct Box {
    typedef T Item;
    T item;
    T get() const { return item; }
};
inline int twice(int value) { return 2 * value; }
int area(int side);
}
EOF
    cat >area.cc <<'EOF'
#include "shapes.h"
namespace shapes {
enum Colour { red, green };
enum class Edge { sharp, round };
struct Square {
    struct Corner { short x, y; Edge edge; } corner;
    static int count;
    int side();
};
int Square::count = 7;
Colour paint = green;
Box<const unsigned long> big = { 9 };
namespace { volatile int hidden = 3; }
__attribute__((noinline)) int Square::side()
{
    return corner.x + hidden - 3;
}
int area(int side)
{
    Square square = { { (short)side, 0, Edge::round } };
    Box<int> box = { square.side() };
    Box<int>::Item item = box.get();
    return twice(item * side) / 2;
}
}
int never_called(int value) { return shapes::twice(value) + 1; }
EOF
    cat >main.cc <<'EOF'
#include "shapes.h"
int main(int count, char **)
{
    shapes::Box<int> box = { count + 2 };
    return shapes::twice(shapes::area(box.get())) - 18;
}
EOF
}

# ask_lldb PROGRAM COMMAND...: prints lldb's answers.
ask_lldb() {
    local program=$1 command arguments=()
    shift
    for command; do
        arguments+=(-o "$command")
    done
    lldb-19 --batch --no-lldbinit "$program" "${arguments[@]}" 2>&1
}

# indexed_names FILE: each entry of .debug_names as "NAME TAG", sorted.
indexed_names() {
    llvm-dwarfdump-19 --debug-names "$1" |
        awk -F'"' '/^ *String:/ { name = $2 } name != "" && sub(/^ *Tag: DW_TAG_/, "") { print name, $0 }' | sort
}

# expect_sound_name_index FILE: it has one index, in which LLVM finds no fault and no gap.
expect_sound_name_index() {
    local dump
    expect_equal "$(llvm-dwarfdump-19 --debug-names "$1" | grep -c '^Name Index')" 1
    dump=$(llvm-dwarfdump-19 --verify --debug-names "$1" 2>&1) || fail "$dump"
}

# expect_sound_dwarf FILE: LLVM and readelf find no fault in it.
expect_sound_dwarf() {
    local dump
    dump=$(llvm-dwarfdump-19 --verify "$1" 2>&1) || fail "$dump"
    expect_no_match '^warning: [^.]' echo "$dump" # gcc's own line tables list a file twice.
    expect_equal "$($READELF --debug-dump=info,abbrev,line,aranges,Ranges,loc,macro "$1" 2>&1 >/dev/null)" ""
}

# count_definitions FILE NAME: how many DIEs have this name and are not declarations.
count_definitions() {
    llvm-dwarfdump-19 --name="$2" "$1" | awk -v RS= '/DW_TAG/ && !/DW_AT_declaration/ { count++ } END { print count + 0 }'
}
