# -r --gc-sections keeps a table that the code reaches through __start_NAME and __stop_NAME.
unlike_gnu_ld 'it collects the table'
compile main.c -fPIC <<'END'
__attribute__((section("table"), used)) static int entry = 1;
extern int __start_table[], __stop_table[];
int main(void) { return __stop_table - __start_table; }
END
$LD -r --gc-sections -e main main.o -o collected.o
$CC collected.o -o prog
expect_status 1 run ./prog
