# eu-elflint complains of nothing that it does not also find in GNU ld's output for the same link.
compile main.cc -g -fPIC <<'EOF'
#include <stdio.h>
thread_local int initialised = 1, zeroed;
template <class T> T twice(T value) { static T calls; return 2 * value + calls++; }
int early = puts("start");
int main() {
    try { throw twice(initialised + zeroed); } catch (int value) { fprintf(stderr, "%d\n", value); }
}
EOF

# Numbers differ from one layout to another, so they are left out. So do the names of the tables for IFUNCs.
complaints() {
    { eu-elflint --gnu-ld --quiet $1 2>&1 || (($? == 1)); } |
        sed -E 's/\[ *[0-9]+\]|0x[0-9a-f]+|[0-9]+//g; s/rela\.i?plt/rela.dyn/; s/\.iplt/.plt/' | sort -u
}
mkdir unmarked
for mode in "${ALL_MODES[@]}" -shared "-pie -Wl,-z,now,--gc-sections,--hash-style=both"; do
    $CXX $mode main.o -o ours
    $GNU_CXX $mode main.o -o unmarked/theirs
    expect_match ' main$' $NM ours
    complaints ours >ours.txt
    complaints unmarked/theirs >theirs.txt
    echo "$mode"
    expect_output "" comm -23 ours.txt theirs.txt
done

# The comparison can fail: writable code gets a complaint.
$OBJCOPY --set-section-flags .text=alloc,load,contents,code ours
complaints ours >ours.txt
expect_match '\.text' comm -23 ours.txt theirs.txt
