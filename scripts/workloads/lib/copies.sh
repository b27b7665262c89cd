# Many objects for the price of one compilation: copies that differ in their names.

# renamed_copies TEMPLATE.o FIRST LAST TOTAL writes objects/FIRST.o to objects/LAST.o. In each, unit_XXXXX
# becomes its own name, and unit_YYYYY and unit_ZZZZZ the names of two others among the TOTAL.
renamed_copies() {
    mkdir -p objects
    python3 - "$@" <<'END'
import sys
from pathlib import Path

template = Path(sys.argv[1]).read_bytes()
first, last, total = map(int, sys.argv[2:])
for number in range(first, last + 1):
    copy = template
    for mark, unit in (b"XXXXX", number), (b"YYYYY", number + 1), (b"ZZZZZ", number * 7919):
        copy = copy.replace(b"unit_" + mark, b"unit_%05d" % (unit % total))
    Path(f"objects/{number:05}.o").write_bytes(copy)
END
}
