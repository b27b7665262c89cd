# dlopen has little room for static TLS, so a library that may need it has a block of the full link's size.
gild_only
block_size() { $READELF -lW $1 | awk '$1 == "TLS" { print $6 }'; }
library() {
    compile lib.c -fPIC -O1 "${@:3}" <<<"$1 __thread char buffer[$2]; char *get(void) { return buffer; }"
    $CC -shared lib.o -o updated.so -Wl,--incremental
    $CC -shared lib.o -o full.so
}
library static 1500
library static 1500 -ftls-model=initial-exec
expect_equal "$(block_size updated.so)" "$(block_size full.so)"
library static 100 -ftls-model=initial-exec
expect_equal "$(block_size updated.so)" "$(block_size full.so)"
library static 100
expect_no_match STATIC_TLS $READELF -d updated.so

# Another module may reach an exported variable by the initial-exec model.
library '' 100
expect_equal "$(block_size updated.so)" "$(block_size full.so)"
