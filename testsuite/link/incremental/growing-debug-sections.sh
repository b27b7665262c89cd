# Sections that are not loaded grow by any amount.
gild_only
compile main.c -g -fPIC <<<'int a(void), b(void); int main(void) { return a() + b(); }'
# unit NAME COUNT: so many types and labels, which take no memory.
unit() {
    {
        for ((i = 0; i < $2; i++)); do
            echo "struct $1_type_$i { int member_$i; }; __asm__(\"$1_label_with_a_long_name_$i = $i\");"
        done
        echo "int $1(void) { return $2 % 100; }"
    } | compile $1.c -g3 -fPIC -fno-eliminate-unused-debug-types
}
unit a 1
unit b 1
link=(main.o a.o b.o)
expect_full_link '' "${link[@]}" -o prog
while read -r name count status; do
    unit $name $count
    expect_update "${link[@]}" -o prog
    expect_status $status run ./prog
    $CXX "${link[@]}" -o full
    expect_equal "$($NM -j prog)" "$($NM -j full)"
    $READELF -SW --debug-dump=info,decodedline,aranges prog >dump 2>warnings
    expect_output '' cat warnings
    expect_equal "$(grep -c 'DW_AT_name.*_type_' dump)" "$($READELF --debug-dump=info full | grep -c 'DW_AT_name.*_type_')"
done <<'END'
a 302 3
b 1003 5
a 4004 7
END
expect_that "$(stat -c %s prog) < 3 * $(stat -c %s full)"
$STRIP prog
expect_status 7 run ./prog
