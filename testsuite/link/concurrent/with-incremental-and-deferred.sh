# --incremental and --deferred look at pending inputs only once they have arrived, and a stub does not wait again.
gild_only
compile main.c -g -fPIC <<<'int value(void); int main(void) { return value(); }'

# link VALUE FLAG...
link() {
    {
        echo main.o
        wait_for_idle_link
        compile value.c -g -fPIC <<<"int value(void) { return $1; }"
        echo value.o
    } | $CC -Wl,--ready-list=-,--start-pending,main.o,value.o,--end-pending "${@:2}" -o prog
}

expect_match 'full link' link 1 -Wl,--incremental,--stats
expect_status 1 run ./prog
expect_match 'incremental: updated' link 2 -Wl,--incremental,--stats
expect_status 2 run ./prog

if on x86_64; then
    export XDG_CACHE_HOME=$PWD/unmarked
    link 3 -Wl,--deferred
    expect_status 3 ./prog </dev/null
    rm prog
fi
