# Build attributes are merged as by GNU ld, and conflicts name both files.
only_on armhf
object() {
    compile "$1.c" "${@:2}" <<<"enum e { A } $1_e; __WCHAR_TYPE__ $1_w; float $1(float x) { return x * x; }"
}
object hard -march=armv7-a+vfpv4-d16 -Os
object neon -march=armv7-a+neon -marm
object old -march=armv5te+fp -marm
object v6k -march=armv6kz+fp -marm
object v6t2 -march=armv6t2+fp
object v8 -march=armv8-a+simd
mkdir unmarked
for pair in "hard neon" "old hard" "v6k v6t2" "v8 old" "old v6k"; do
    read -r first second <<<"$pair"
    $LD -e 0 $first.o $second.o -o prog
    $GNU_LD -e 0 $first.o $second.o -o unmarked/prog
    expect_equal "$($READELF -A prog | grep -v 'CPU_name\|goals')" "$($READELF -A unmarked/prog | grep -v 'CPU_name\|goals')"
    expect_match 'Flags: +0x5000400' $READELF -h prog
done

gild_only
object soft -mfloat-abi=softfp
object micro -march=armv7e-m+fp
object small -fshort-enums -fshort-wchar
expect_error 'soft.o: the float ABI is soft .*, but in hard.o it is hard' -- $LD -e 0 hard.o soft.o
expect_error 'micro.o: the architecture profile is M, but in hard.o it is A' -- $LD -e 0 hard.o micro.o
$LD -shared soft.o -o libsoft.so
expect_match 'Flags: +0x5000200' $READELF -h libsoft.so
expect_error 'libsoft.so: the float ABI is soft' -- $LD -e 0 hard.o libsoft.so
expect_output '' $LD -e 0 --no-warn-mismatch hard.o soft.o -o prog
expect_match 'warning: small.o: the size of enums' $LD -e 0 hard.o small.o -o prog
expect_match 'warning: small.o: the size of wchar_t is 2, but in hard.o it is 4' $LD -e 0 hard.o small.o -o prog
expect_output '' $LD -e 0 --no-enum-size-warning --no-wchar-size-warning hard.o small.o -o prog
compile unknown.s <<<'.eabi_attribute 62, 1'
expect_error 'unknown.o: section .ARM.attributes: tag 62 is unknown' -- $LD -e 0 unknown.o
python3 -c 'import sys; sys.stdout.buffer.write(open("hard.o", "rb").read().replace(b"\0\0\0aeabi", b"\1\0\0aeabi"))' >cut.o
expect_error 'cut.o: section .ARM.attributes: it is truncated' -- $LD -e 0 cut.o
