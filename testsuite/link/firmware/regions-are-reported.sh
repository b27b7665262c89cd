# --print-memory-usage and the size map show each region. An overflow says by how much, and what is largest.
gild_only
compile main.c -Os -fdata-sections --specs=picolibc.specs <<'EOF'
const char table[6000] = { 1 };
char settings[3000] = { 2 }, buffer[2000];
int main(int count, char **arguments) { return table[count] + settings[count] + buffer[count]; }
EOF
$CC $PICOLIBC main.o -Wl,--print-memory-usage,--size-map=sizes.html -o prog >usage
mkdir unmarked
$GNU_CC $PICOLIBC main.o -Wl,--print-memory-usage -o unmarked/prog >unmarked/usage
expect_equal "$(grep ram: usage)" "$(grep ram: unmarked/usage)"
$OBJCOPY -O binary prog prog.bin
used=$(stat -c %s prog.bin)
expect_match "^ +flash: +$used B " cat usage

python3 - "$used" "$((FLASH_SIZE))" <<'EOF'
import json, re, sys
data = json.loads(re.search(r'type="application/json">(.*?)</script>', open("sizes.html").read(), re.S)[1])
assert data["regions"][0] == {"name": "flash", "used": int(sys.argv[1]), "length": int(sys.argv[2])}
assert data["regions"][1]["name"] == "ram"
regions = {section["name"]: section["regions"] for section in data["sections"]}
assert (regions[".text"], regions[".data"], regions[".bss"]) == ([0], [0, 1], [1])
assert [6000, "table"] in [piece[1:] for section in data["sections"] for piece in section["pieces"]]
EOF

expect_error "region flash overflowed by $((used - 4096)) bytes" '6000 bytes are main.o:\(.rodata.table\)' \
    '3000 bytes are main.o:\(.data.settings\)' -- $CC ${PICOLIBC/__flash_size=$FLASH_SIZE/__flash_size=4096} main.o
