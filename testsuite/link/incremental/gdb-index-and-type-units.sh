# After an update, gdb finds the same through the index, and in type units, as after a full link.
gild_only
# unit NAME [DECLARATIONS]
unit() { compile $1.cc -g -fPIC "${flags[@]}" <<<"${2:-}
    int $1() { return 1; }"; }
shared='struct shared { int x; }; static shared used __attribute__((used));'
many=$(for ((i = 0; i < 60; i++)); do echo "struct type$i { int m$i; } v$i; int f$i() { return $i; }"; done)
# Each question is the first that makes gdb read its unit.
answers() {
    on x86_64 || return 0
    debug $1 'ptype shared' 'ptype type7' 'ptype own' 'info scope gone' 'complete break f5' 'break c' run backtrace 2>&1 |
        sed -E "s/0x[0-9a-f]+//g; s/$1//g"
}
expect_as_full_link() {
    expect_update "${link[@]}" -o prog
    $CXX "${link[@]}" -o full
    $READELF --debug-dump=info,gdb_index,no-follow-links prog >dump 2>warnings
    expect_output '' cat warnings
    # Newer versions of gdb ignore an index whose address ranges overlap or are empty.
    expect_output '' awk '$1 "" < end || $1 "" >= $2 ""; { end = $2 "" }' \
        <(sed -En '/^[0-9a-f]+ [0-9a-f]+ [0-9]+$/p' dump | sort)
    expect_equal "$(answers prog)" "$(answers full)"
}
while read -r option flags; do
    read -ra flags <<<"$flags"
    link=("-Wl,$option" main.o a.o b.o c.o)
    compile main.cc -g -fPIC "${flags[@]}" <<<'int a(), b(), c(); int main() { return a() + b() + c(); }'
    unit a "$shared struct own { char y; } mine; void gone() {}"
    unit b "$shared"
    unit c "$shared"
    $CXX "${link[@]}" -o prog -Wl,--incremental-full
    unit a "$many"
    expect_as_full_link
    unit b "$shared struct own { long z; } mine;"
    expect_as_full_link
    # Only c.o is left with the type, and the index has never said so.
    unit b
    $CXX "${link[@]}" -o prog -Wl,--incremental
    if on x86_64; then
        expect_match 'int x;' debug prog 'ptype shared'
    fi
done <<'END'
--gdb-index -gdwarf-5
--gdb-index -gdwarf-4 -fdebug-types-section
--gdb-index -gdwarf-5 -gsplit-dwarf
--no-gdb-index -gdwarf-4 -fdebug-types-section
--no-gdb-index -gdwarf-5 -fdebug-types-section
END
