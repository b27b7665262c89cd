# Sections that a programmer has named stay in the order of the command line, between their markers.
gild_only
in_table() { compile $1.c -fPIC "${@:3}" <<<"#define IN_TABLE __attribute__((used, aligned(4), section(\"$section\")))
    $2"; }
compile main.c -fPIC <<'END'
extern int first[], last[];
int main(void) { int sum = 0; for (int *p = first; p < last; p++) sum = 2 * sum + *p; return sum; }
END
link=(main.o first.o entries.o last.o -o prog)
for section in .data.table .data.rel.ro.table; do
    rm -f prog
    in_table first 'int first[1] IN_TABLE = { 0 };'
    in_table last 'int last[1] IN_TABLE = { 0 };'
    in_table entries 'static int table[] IN_TABLE = { 1 };'
    expect_full_link '' "${link[@]}"
    # Each line is an edit, and the sum that the table then has.
    while read -r sum entries; do
        in_table entries "$entries"
        $CXX "${link[@]}" -Wl,--incremental
        expect_status $sum run ./prog
    done <<'END'
4 static int table[] IN_TABLE = { 1, 2 };
3 static int table[] IN_TABLE = { 3 };
0 int unrelated(void) { return 0; }
5 static int entry[] IN_TABLE = { 5 };
END
    in_table entries 'static int entry[] IN_TABLE = { 6 };'
    expect_update "${link[@]}"
    expect_status 6 run ./prog
done

# Entries in plain .data are known by the fact that nothing uses them.
plain() { compile $1.c -fPIC <<<"__attribute__((used, aligned(4))) $2"; }
plain first 'int first[1] = { 1 };'
plain last 'int last[1] = { 1 };'
while read -r sum entries; do
    plain entries "$entries"
    $CXX "${link[@]}" -Wl,--incremental
    expect_status $sum run ./prog
done <<'END'
3 static int table[] = { 1 };
8 static int table[] = { 1, 2 };
1 int unrelated(void) { return 0; }
7 static int entry[] = { 5 };
END

# Entries that are global or in use are known by the names of their markers, even if those come later.
for words in 'first last' 'tests_begin tests_end' 'startOfAll stopOfAll' 'TABLE_START TABLE_END'; do
    read -r opening closing <<<"$words"
    for qualifier in '' const; do
        rm -rf .gild
        plain entries "$qualifier int table[] = { 1 };"
        plain first "$qualifier int ${opening}[1] = { 1 };"
        plain last "$qualifier int other[5] = { 1 };"
        $CXX -shared first.o entries.o last.o -o libtable.so -Wl,--incremental
        plain entries "$qualifier int table[] = { 1, 2 };"
        expect_update -shared first.o entries.o last.o -o libtable.so
        plain last "$qualifier int ${closing}[1] = { 1 };"
        expect_full_link 'order' -shared first.o entries.o last.o -o libtable.so
        plain entries "$qualifier int table[] = { 1, 2, 3 };"
        $CXX -shared first.o entries.o last.o -o libtable.so -Wl,--incremental
        expect_that "$(symbol_address libtable.so "$closing") == $(symbol_address libtable.so table) + 12"
    done
done

# Markers with any other names are known by their shape: they have objects to themselves, or one object uses both.
busy='static __attribute__((used)) void function(void) {}'
compile walk.c -fPIC <<'END'
extern int head[], tail[];
int main(void) { int sum = 0; for (int *p = head; p < tail; p++) sum = 2 * sum + *p; return sum; }
END
while read -r qualifier flag code; do
    variable() { compile $1.c -fPIC $flag <<<"__attribute__((aligned(4))) $qualifier $2"; }
    rm -rf .gild
    variable head "int head[1] = { 1 }; $code"
    variable tail "int tail[1] = { 1 }; $code"
    variable added 'int added[] = { 7 };'
    while read -r sum added entries; do
        variable entries "int table[] = { $entries };"
        $CXX walk.o head.o ${added#-} entries.o tail.o -o walk -Wl,--incremental
        expect_status $sum run ./walk
    done <<'END'
3 - 1
8 - 1, 2
5 - 3
21 added.o 3
5 - 3
END
    # What lies outside the table is free to grow, and its entries to change.
    variable added 'int added[] = { 7, 8, 9 };'
    variable entries 'int table[] = { 4 };'
    expect_update walk.o head.o entries.o tail.o added.o -o walk
    expect_status 6 run ./walk
done <<END
volatile -fno-data-sections
const -fno-data-sections
volatile -fdata-sections $busy
END

# So they are if the code that walks the table comes only after an update has moved an entry.
rm -rf .gild
plain head "int head[1] = { 1 }; $busy"
plain tail "int tail[1] = { 1 }; $busy"
plain entries 'int table[] = { 1 };'
compile idle.c -fPIC <<<'int main(void) { return 0; }'
$CXX idle.o head.o entries.o tail.o -o walk -Wl,--incremental
plain entries 'int table[] = { 1, 2 };'
expect_update idle.o head.o entries.o tail.o -o walk
expect_full_link 'tail.o may end a table' walk.o head.o entries.o tail.o -o walk
expect_status 8 run ./walk

# Markers that take no room are known too.
for marker in first last; do
    compile $marker.s <<<".data; .balign 4; .globl $marker; $marker:; .section .note.GNU-stack"
done
for entries in '1 1' '4 1, 2'; do
    plain entries "int table[] = { ${entries#* } };"
    $CXX "${link[@]}" -Wl,--incremental
    expect_status "${entries%% *}" run ./prog
done
in_table first 'int first[1] IN_TABLE = { 0 };'
in_table last 'int last[1] IN_TABLE = { 0 };'

# The sections that a compiler names are free to move.
in_table entries 'int grows[] = { 1 }; int *pointers[] = { grows };' -fdata-sections
$CXX "${link[@]}" -Wl,--incremental-full
in_table entries 'int grows[] = { 1, 2 }; int *pointers[] = { grows, grows }; int added = 1;' -fdata-sections
expect_update "${link[@]}"
