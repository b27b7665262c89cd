# Pending files need not exist until they are announced. In any order, and whether or not the link has had time to
# work on them, the output is that of the ordinary link.
gild_only
mkdir made
(
    cd made || exit
    for name in one two three unused; do
        compile $name.cc -g -fPIC -ffunction-sections <<EOF
template <class T> struct shared_by_all { T common_field; T get() { return common_field; } };
struct only_in_$name { int field_of_$name; };
extern "C" const char *$name(void) { only_in_$name own{shared_by_all<int>().get()}; return "$name" + own.field_of_$name; }
EOF
    done
    $AR rcs libparts.a unused.o three.o
    shared_library libfour.so <<<'const char *four(void) { return "four"; }'
    compile main.c -g -fPIC <<'EOF'
#include <stdio.h>
const char *one(void), *two(void), *three(void), *four(void);
int main(void) { printf("%s %s %s %s\n", one(), two(), three(), four()); }
EOF
    echo 'INPUT(two.o)' >two.ld
)
inputs=(main.o one.o two.ld libparts.a -lfour)
pending=$(IFS=, && echo "-Wl,--start-pending,${inputs[*]},--end-pending")
cp made/{main.o,one.o,two.o,two.ld,libparts.a,libfour.so} .

# deliver FILE...
deliver() {
    for file; do
        cp "made/$file" .
        echo "$file"
        wait_for_idle_link
    done
}

for flags in -pie -Wl,--gc-sections,-O2,--icf=all -Wl,--threads,--thread-count=3,--gdb-index -Wl,-S; do
    printf '%s\n' main.o one.o two.ld libparts.a libfour.so >all
    $CC "${inputs[@]}" -L. $flags -Wl,-rpath,"$PWD" -o ordinary
    $CC "$pending" -L. $flags -Wl,-rpath,"$PWD",--ready-list=all -o prog
    cmp ordinary prog
    for order in "main.o one.o two.ld libparts.a libfour.so" "libfour.so libparts.a one.o main.o two.ld"; do
        rm main.o one.o two.ld libparts.a libfour.so prog
        # shellcheck disable=SC2086
        deliver $order | $CC "$pending" -L. $flags -Wl,-rpath,"$PWD",--ready-list=- -o prog
        cmp ordinary prog
    done
done
expect_output "one two three four" run ./prog
