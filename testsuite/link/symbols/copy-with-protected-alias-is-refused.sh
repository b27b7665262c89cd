# A library goes on using the original under a protected name, so a program may not copy the variable by another.
unlike_gnu_ld 'it links a program in which the variable is two'
shared_library libcount.so <<'END'
int count = 1;
extern int count_inside __attribute__((alias("count"), visibility("protected")));
int read_count(void) { return count_inside; }
END
source='extern int count; int read_count(void); int main(void) { count = 7; return read_count(); }'
compile fixed.c -fno-pie <<<"$source"
expect_error "libcount.so: .*'count_inside', is protected" -- $CC -no-pie fixed.o ./libcount.so -o prog
compile flexible.c -fPIC <<<"$source"
$CC -no-pie flexible.o ./libcount.so -o prog
expect_status 7 run ./prog
