# -b binary makes a file's bytes data, between symbols named after it.
mkdir dir
printf 'hello, data' >dir/my-file.txt
compile main.c -fno-pie <<'EOF'
int printf(const char *, ...);
extern char _binary_dir_my_file_txt_start[], _binary_dir_my_file_txt_end[], _binary_dir_my_file_txt_size[];
int main(void) {
    char *start = _binary_dir_my_file_txt_start;
    printf("%.*s %d", (int)(_binary_dir_my_file_txt_end - start), start, (int)(long)_binary_dir_my_file_txt_size);
}
EOF
$LD -r -b binary dir/my-file.txt -o blob.o
$CC -no-pie main.o blob.o -o prog
expect_output 'hello, data 11' run ./prog
