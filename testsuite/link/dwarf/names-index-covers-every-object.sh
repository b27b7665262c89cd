# --debug-names writes one complete index, whichever compiler made an object and whether or not it had an index.
source "${TEST_SCRIPT%/*}/common.bash"
write_shapes_program
cat >plain.c <<'END'
union number { int whole; } zero;
static __thread int own;
int Ärger, ΣΟΦΙΑ, İı, 𐐀, shared[2];
void use(int *);
int count(int step)
{
    static int calls;
    int local = step, *pointer = &shared[1];
    use(pointer);
    pointer = &own;
again:
    use(pointer);
    if (++calls < local)
        goto again;
    return calls;
}
END
compile use.c -fPIC <<<'void use(int *pointer) { (void)pointer; }'
echo 'int listed(void) { return 1; }' >listed.c
$clang_compiler -gdwarf-5 -gpubnames listed.c
for compiler in "${COMPILERS[@]}"; do
    for format in "-gdwarf-4 -O2" "-gdwarf-5 -O2"; do
        $compiler $format -ffunction-sections area.cc main.cc plain.c
        $CC main.o area.o plain.o listed.o use.o -Wl,--debug-names,--gc-sections,--threads=4 -o prog
        run ./prog
        expect_sound_name_index prog
        indexed_names prog >names
        for entry in 'listed subprogram' 'side subprogram' '_ZN6shapes6Square4sideEv subprogram' \
            'Corner structure_type' 'Box<int> structure_type' 'Edge enumeration_type' 'number union_type' 'int base_type' \
            'shapes namespace' '\(anonymous namespace\) namespace' '_ZN6shapes5paintE variable' 'calls variable'; do
            expect_match "^$entry$" cat names
        done
        expect_no_match '^(local|step|corner) ' cat names
    done
done
$CC main.o area.o plain.o listed.o use.o -Wl,--debug-names,--gc-sections,--threads=1 -o serial
cmp prog serial
$CC main.o area.o plain.o listed.o use.o -Wl,--debug-names,-O2,--compress-debug-sections=zlib,--separate-debug-file -o packed
expect_sound_name_index packed.dbg

$LD -shared --debug-names --no-debug-names listed.o -o plain
expect_match LLVM llvm-dwarfdump-19 --debug-names plain
for without in "-S listed.o" use.o; do
    $LD -shared --debug-names $without -o bare.so
    expect_no_match '\.debug_(names|str)' $READELF -S bare.so
done
$LD -r --debug-names listed.o main.o -o joined.o
expect_equal "$(section_size joined.o .debug_names)" "$(section_size listed.o .debug_names)"
