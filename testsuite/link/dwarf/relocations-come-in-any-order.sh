# ELF does not order relocations, and lets several apply to one place. The readers find the same ones anyway.
source "${TEST_SCRIPT%/*}/common.bash"
only_on x86_64
write_shapes_program
$gcc_compiler -g area.cc main.cc
mv area.o original.o

# rewrite ORDER COPIES: makes area.o, in which each relocation of .debug_info comes that many times.
rewrite() {
    python3 - "$@" "$(section_offset original.o .rela.debug_info)" <<'END'
import random, struct, sys
order, copies, start = sys.argv[1], int(sys.argv[2]), int(sys.argv[3], 0)
data = bytearray(open("original.o", "rb").read())
(headers,), (count,) = struct.unpack_from("<Q", data, 40), struct.unpack_from("<H", data, 60)
(field,) = [at for at in range(headers + 24, headers + 64 * count, 64) if struct.unpack_from("<Q", data, at)[0] == start]
(size,) = struct.unpack_from("<Q", data, field + 8)
records = [data[at : at + 24] for at in range(start, start + size, 24) for _ in range(copies)]
if order == "reversed":
    records.reverse()
if order == "shuffled":
    random.Random(1).shuffle(records)
struct.pack_into("<QQ", data, field, len(data), size * copies)
open("area.o", "wb").write(data + b"".join(records))
END
}

for option in --gdb-index --debug-names --compact-debug-info; do
    cp original.o area.o
    $CC area.o main.o -Wl,$option,--fatal-warnings -o expected
    for order in kept reversed shuffled; do
        for copies in 1 300; do
            rewrite $order $copies
            $CC area.o main.o -Wl,$option,--fatal-warnings -o prog
            cmp expected prog
        done
    done
done
run ./prog
