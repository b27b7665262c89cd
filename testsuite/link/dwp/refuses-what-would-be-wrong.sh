# dwp names the file and the cause of each failure, and leaves the old output and its inputs alone.
source "${TEST_SCRIPT%/*}/common.bash"
compile one.c -gdwarf-5 -gsplit-dwarf -fPIC <<<'int one_with_a_long_name;'
compile old.c -gdwarf-4 -gsplit-dwarf -fPIC <<<'int old;'
$LD -shared one.o -o one.so
expect_refusal 'gone.dwo: No such file' -o out.dwp one.dwo gone.dwo
expect_refusal 'one.c: ' -o out.dwp one.c
expect_refusal 'one.dwo has DWARF 5 and old.dwo an earlier' -o out.dwp old.dwo one.dwo
expect_refusal 'one.o: -e needs a program' -o out.dwp -e one.o
expect_refusal 'one.dwo: the output would replace an input' -o one.dwo one.dwo
expect_refusal 'one.so: the output would replace an input' -o one.so -e one.so
echo 'int far;' | clang --target="$(on aarch64 && echo x86_64 || echo aarch64)-linux-gnu" -gdwarf-5 -gsplit-dwarf -xc -c - -o far.o
expect_refusal 'far.dwo: it is for another target than one.dwo' -o out.dwp one.dwo far.dwo

# change_section FILE NAME OFFSET: copies one.dwo, with the byte at that distance from the section's end changed.
change_section() {
    $OBJCOPY --dump-section "$2=contents" one.dwo unused.o
    printf '\x7f' | dd of=contents bs=1 seek=$(($(stat -c %s contents) + $3)) conv=notrunc status=none
    $OBJCOPY --update-section "$2=contents" one.dwo "$1"
}
change_section wild.dwo .debug_str_offsets.dwo -2
expect_refusal 'wild.dwo: .debug_str_offsets.dwo has the offset .* outside' -o out.dwp wild.dwo
change_section rival.dwo .debug_info.dwo -2
expect_refusal 'rival.dwo: duplicate unit id 0x[0-9a-f]{16}, also in one.dwo; the units differ' -o out.dwp one.dwo rival.dwo
cp one.dwo copy.dwo
expect_match 'warning: copy.dwo: duplicate unit id' bash -c "$DWP -o twice.dwp one.dwo copy.dwo 2>&1"
expect_equal "$(index_rows twice.dwp cu)" 1

# Each copy claims 1.5 GiB of line tables, in a hole that is never read.
python3 - "$($READELF -SW one.dwo | grep -oP '\[ *\K\d+(?=\] .debug_line.dwo)')" <<'END'
import struct, sys
data = bytearray(open("one.dwo", "rb").read())
wide, order = data[4] == 2, "<>"[data[5] - 1]
word = order + "IQ"[wide]
header = struct.unpack_from(word, data, 40 if wide else 32)[0] + int(sys.argv[1]) * (64 if wide else 40)
struct.pack_into(word, data, header + (32 if wide else 20), 3 << 29)
with open("huge.dwo", "wb") as file:
    file.write(data)
    file.truncate(len(data) + (3 << 29))
END
expect_refusal 'out.dwp: .debug_line.dwo would have 4831838208 bytes.*4 GiB' -o out.dwp huge.dwo huge.dwo huge.dwo
rm huge.dwo

compile one.c -gdwarf-5 -gsplit-dwarf -fPIC <<<'long edited;'
expect_refusal 'one.dwo: it comes from another compilation than the one in one.so' -o out.dwp -e one.so
