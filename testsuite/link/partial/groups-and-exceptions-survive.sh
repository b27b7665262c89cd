# -r keeps one copy of each COMDAT group, as a group, with its unwind records; the next link can drop it.
cat >shared.h <<'EOF'
template <class T> __attribute__((noinline)) int count(T limit) { static int calls; if (++calls > limit) throw calls; return calls; }
EOF
compile a.cc -g -fPIC -include shared.h <<<'int a() { return count(3); }'
compile b.cc -g -fPIC -include shared.h <<<'int b() { return count(3); }'
compile main.cc -g -fPIC -include shared.h <<'EOF'
int a(), b();
int main() { try { count(3); a(); b(); a(); } catch (int calls) { return calls; } }
EOF
$LD -r a.o b.o -o both.o
expect_equal "$($READELF -g both.o | grep -c '\[_Z5countIiEiT_\]')" 1
for order in 'main.o both.o' 'both.o main.o'; do
    $CXX $order -Wl,--gc-sections -o prog
    expect_status 4 run ./prog
    $GNU_CXX $order -o unmarked.tmp
    expect_status 4 run ./unmarked.tmp
    rm unmarked.tmp
done
$LD -r --force-group-allocation a.o b.o -o flat.o
expect_no_match COMDAT $READELF -g flat.o
