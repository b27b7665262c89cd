# PIE, non-PIE, static and static-PIE programs run, and each is of the kind that was asked for.
cat >main.c <<'EOF'
#include <stdio.h>
static const char *const words[] = { "hello", "world" };
int zeroed[1000], counter = 41;
int main(int count, char **arguments) { printf("%s %d %d\n", words[count], ++counter, zeroed[999]); }
EOF
for mode in "${ALL_MODES[@]}"; do
    $CC $mode main.c -o prog
    expect_output "world 42 0" run ./prog
    case $mode in
    -fpie*)
        expect_match 'Type: +DYN' $READELF -h prog
        expect_match 'FLAGS_1.* PIE' $READELF -d prog
        ;;
    *) expect_match 'Type: +EXEC' $READELF -h prog ;;
    esac
    case $mode in
    *-static*) expect_no_match 'INTERP|NEEDED' $READELF -ld prog ;;
    *) expect_match INTERP $READELF -l prog ;;
    esac
done
