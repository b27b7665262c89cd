# dlopen has little room for static TLS, so a library's block always has the size that a full link gives it.
gild_only
shape() { $READELF -lW $1 | awk '$1 == "TLS" && $6 !~ /^0x0*$/ { print $5, $6, $8 }'; }
printing_main
link=(-shared a.o b.o value.o)
# edit OBJECT DECLARATIONS VALUE [FLAG...]: the object's part of value() is VALUE.
edit() { compile $1.c -fPIC -O1 "${@:4}" <<<"$2; int $1(void) { return $3; }"; }
expect_value() {
    expect_update "${link[@]}" -o updated.so
    $CXX "${link[@]}" -o full.so
    expect_equal "$(shape updated.so)" "$(shape full.so)"
    expect_output $1 run ./prog
}
edit a '' 0
edit b '' 0
edit value 'int a(void), b(void)' 'a() + b()'
expect_full_link '' "${link[@]}" -o updated.so
$CC main.o ./updated.so -o prog

edit b '__thread int zero' '++zero'
expect_value 1
edit a '__thread int set = 20' 'set'
expect_value 21
edit b 'extern __thread int set; static __thread volatile int own = 300, zero' 'set + own + zero'
expect_value 340
edit a '__thread char big[1200] __attribute__((aligned(128))) = { 1 }; __thread int set = 30' \
    'big[0] + ({ char *volatile start = big; (long)start % 128; })' -ftls-model=initial-exec
expect_value 331
$STRIP updated.so
expect_output 331 run ./prog

expect_full_link '' "${link[@]}" -o updated.so
edit a '__thread int set = 1' set
expect_full_link 'no longer need static TLS' "${link[@]}" -o updated.so
expect_no_match STATIC_TLS $READELF -d updated.so
edit a '__thread int before[3] = { 5 }, set = 2' '*before'
expect_value 307
edit a '' 0
edit b '' 4
expect_value 4
