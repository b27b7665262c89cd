# Under make's jobserver, threads are paid for with tokens, and all tokens go back.
only_on x86_64
gild_only
(($(nproc) > 1)) || skip 'there is one processor'
bare_start
compile empty.s </dev/null
mapfile -t many < <(yes empty.o | head -n 100 || true)
mkfifo tokens
exec 7<>tokens
threads() {
    MAKEFLAGS="-j9 --jobserver-auth=$1" $LD start.o "${many[@]}" --time-trace=trace -o prog
    grep -c thread_name trace
}
ln -s tokens 'with blank'
CARGO_MAKEFLAGS='-j --jobserver-fds=7,7' expect_output 1 threads none
for form in fifo:tokens 'fifo:with\ blank' 7,7; do
    expect_output 1 threads "$form"
    printf + >&7
    expect_output 2 threads "$form"
    read -r -n 1 -t 5 token <&7
    expect_equal "$token" +
done
