# An edit that makes the full link fail makes an --incremental one fail too, though the cause is in another file.
gild_only
# breaks BEFORE AFTER ARGUMENT...: the link works while edited.c is the first, and fails with the second.
breaks() {
    rm -rf out .gild
    compile edited.c -fPIC <<<"$1"
    $CC edited.o "${@:3}" -o out -Wl,--incremental
    [[ -e $(entry_of out)/state ]]
    compile edited.c -fPIC <<<"$2"
    expect_status 1 $CC edited.o "${@:3}" -o full
    expect_status 1 $CC edited.o "${@:3}" -o out -Wl,--incremental
}
compile main.c -fPIC <<<'int f(void); int other; int main(void) { return f(); }'
shared_library libcalls.so <<<'int back(void); int calls(void) { return back(); }'
f='int f(void) { return 0; }'
warning='__asm__(".section .gnu.warning.NAME; .string \"beware\"; .previous");'
fatal=-Wl,--fatal-warnings

breaks "$f" "$f int other = 1;" main.o
breaks "$f" "$f ${warning/NAME/f}" main.o $fatal
breaks "$f int back(void) { return 0; }" "$f" main.o -Wl,--no-as-needed ./libcalls.so
breaks "$f int back(void) { return 0; }" "$f __attribute__((visibility(\"hidden\"))) int back(void) { return 0; }" \
    main.o -Wl,--no-as-needed ./libcalls.so $fatal
breaks "$f" 'int calls(void); int f(void) { return calls(); }' main.o -Wl,--as-needed ./libcalls.so
breaks "$f int wanted;" "$f" main.o -Wl,--require-defined=wanted
breaks "$f int begin(void) { return 0; }" "$f" main.o -Wl,-e,begin $fatal
echo '{ global: f; listed; local: *; };' >exports.map
breaks "$f int listed;" "$f" -shared -Wl,--version-script=exports.map,--no-undefined-version

# Dead code comes to life, and calls a function that has a warning.
compile risky.c -fPIC <<<"int risky(void) { return 0; } ${warning/NAME/risky}"
dead='int risky(void); int dead(void) { return risky(); }'
compile edited.c -fPIC -ffunction-sections <<<"$dead $f"
$CC edited.o main.o risky.o -o out -Wl,--incremental,--gc-sections $fatal
compile edited.c -fPIC -ffunction-sections <<<"$dead int f(void) { return dead(); }"
expect_status 1 $CC edited.o main.o risky.o -o out -Wl,--incremental,--gc-sections $fatal

if on x86_64 i386; then
    compile edited.c -fPIC -fcf-protection=full <<<"$f"
    compile marked.c -fPIC -fcf-protection=full <<<'int marked;'
    $LD -shared edited.o marked.o -o out --incremental -z cet-report=warning --fatal-warnings
    compile edited.c -fPIC -fcf-protection=none <<<"$f"
    expect_status 1 $LD -shared edited.o marked.o -o out --incremental -z cet-report=warning --fatal-warnings
fi
