# Text that cannot be printed is an error, and what is meant for a closed stream lands in no other file.
gild_only
bare_start
to_full_disk() {
    "$@" >/dev/full
}
for option in --help --version -v -t -M --print-memory-usage; do
    expect_error 'standard output: No space' -- to_full_disk $LD start.o $option -o prog
done

mkfifo tokens
exec 3<>tokens
enough_for_threads=(--defsym=a{1..64}"=1")
MAKEFLAGS=--jobserver-auth=fifo:tokens expect_status 1 $LD start.o --require-defined absent \
    "${enough_for_threads[@]}" 2>&-
echo end >&3
read -r -u 3 line
expect_equal end "$line"
