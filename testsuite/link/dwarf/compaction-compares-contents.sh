# --compact-debug-info shares a type only if its contents are equal at every depth, and each name still means
# in each unit what it did. A definition stays if another unit has only its declaration.
source "${TEST_SCRIPT%/*}/common.bash"
only_on x86_64
cat >unit.in <<'EOF'
typedef NUMBER id;
struct leaf { NUMBER value; };
struct ring { struct ring *next; struct link *link; };
struct link { struct ring *ring; struct leaf *leaf; };
struct common { struct opaque *secret; char tag; };
enum { LIMIT = sizeof(NUMBER) };
int NAME(struct ring *ring, struct common *common, id key) { return LIMIT; }
EOF
cat >main.in <<'EOF'
struct opaque { struct deeper *more; };
int dead(struct opaque *opaque) { return !opaque; }
int a(), b(), c(), d(), e();
int main() { return a() + b() + c() + d() + e(); }
EOF
echo 'struct deeper { char text[33]; }; int also_dead(struct deeper *deeper) { return !deeper; }' >deeper.in
sed -i 's/^int NAME/#ifdef __cplusplus\nextern "C"\n#endif\n&/' unit.in
sed -i 's/^int a()/#ifdef __cplusplus\nextern "C"\n#endif\n&/' main.in
for flags in '-xc -gdwarf-5' '-xc -gdwarf-4' '-xc++ -gdwarf-5' '-xc++ -gdwarf-4'; do
    for unit in a:char b:short c:short d:char e:short; do
        $gcc_compiler $flags -DNAME=${unit%:*} -DNUMBER=${unit#*:} unit.in -o ${unit%:*}.o
    done
    $gcc_compiler $flags -ffunction-sections main.in deeper.in
    $CC main.o deeper.o {a,b,c,d,e}.o -Wl,--gc-sections,--compact-debug-info -o prog
    expect_sound_dwarf prog
    expect_equal "$(count_definitions prog common)" 6 # One type, and the five parameters.
    question='printf "sizes %d %d %d %d %d\n", sizeof(*ring->next->link->leaf), sizeof(struct leaf), sizeof(id), LIMIT, sizeof(*common->secret->more)'
    commands=('break a' 'break b' 'break c' 'break d' 'break e' run)
    for _ in a b c d e; do
        commands+=("$question" continue)
    done
    expect_equal "$(debug prog "${commands[@]}" | sed -n 's/^sizes //p' | xargs)" \
        "1 1 1 1 33 2 2 2 2 33 2 2 2 2 33 1 1 1 1 33 2 2 2 2 33"
done
