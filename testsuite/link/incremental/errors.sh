# An edit that breaks the link gets the usual error, and the old output and its state stay good.
gild_only
printing_main
value_object 1
$CC -### main.o value.o 2>&1 | sed -n 's/^ [^ ]*collect2 //p' | xargs printf '%s\n' >arguments
read -ra link <<<"$LD @arguments --incremental --stats -o prog"
"${link[@]}"

compile value.c -fPIC <<<'int other(void) { return 2; }'
expect_error 'undefined symbol: value' -- "${link[@]}"
compile value.c -fPIC <<<'int value(void) { return 2; } int main(void) { return 0; }'
expect_error 'duplicate symbol: main|multiple definition' -- "${link[@]}"
head -c 200 main.o >value.o
expect_error value.o -- "${link[@]}"
expect_output 1 run ./prog

value_object 3
expect_match 'incremental: updated' "${link[@]}"
expect_output 3 run ./prog
