# The names that .symver gives keep their versions, whether or not their object is the one that is edited.
gild_only
echo 'OLD { global: value; way; other; local: *; }; NEW { global: way; } OLD;' >versions
# versioned_object EXPRESSION [DIRECTIVE]
versioned_object() {
    compile versioned.c -fPIC <<EOF
volatile int one = 1;
int old_way(void) { return 10; }
int new_way(void) { return $1; }
asm(".symver old_way, way@OLD; .symver new_way, way@@NEW; ${2:-}");
EOF
}
versioned_object 20
value_object 1
link=(-shared versioned.o value.o -o libways.so "-Wl,--version-script=versions,--undefined-version")
expect_full_link '' "${link[@]}"
compile main.c -fPIC <<'EOF'
#include <stdio.h>
int way(void), former(void), value(void);
asm(".symver former, way@OLD");
int main(void) { printf("%d %d %d\n", former(), way(), value()); }
EOF
program=(main.o libways.so -o prog "-Wl,-rpath,$PWD")
expect_full_link '' "${program[@]}"
expect_output '10 20 1' run ./prog

compile value.c -fPIC <<<'int way(void); int value(void) { return way() + 2; }'
expect_update "${link[@]}"
expect_output '10 20 22' run ./prog

versioned_object 'one + one + one + one + one + one + one'
expect_update "${link[@]}"
expect_output '10 7 9' run ./prog
sed -i 's/value());/value() + 100);/' main.c
$CC -c -fPIC main.c
expect_update "${program[@]}"
expect_output '10 7 109' run ./prog

versioned_object 3 '.symver old_way, other@OLD'
expect_update "${link[@]}"
expect_match ' other@OLD' $READELF --dyn-syms -W libways.so
expect_output '10 3 105' run ./prog
versioned_object 4
expect_update "${link[@]}"
expect_no_match ' other@' $READELF --dyn-syms -W libways.so

# The program stops asking for the old version, and then asks for it again.
for version in NEW OLD; do
    sed -i "s/way@[A-Z]*/way@$version/" main.c
    $CC -c -fPIC main.c
    expect_update "${program[@]}"
    expect_output "$([ $version = OLD ] && echo 10 || echo 4) 4 106" run ./prog
done

# A reference to way@NEW stays with that library when another library comes to define a plain way first.
compile user.c -fPIC <<'EOF'
int latest(void);
asm(".symver latest, way@NEW");
int use(void) { return latest(); }
EOF
for text in '' 'int way(void) { return 50; }'; do
    shared_library libfirst.so <<<"$text"
    $CXX -shared user.o -Wl,--no-as-needed libfirst.so libways.so -o libuser.so -Wl,--incremental
    expect_match 'JU?MP_SLOT.* way@NEW' $READELF -rW libuser.so
done
