# Each relocation type gives the same field as in GNU ld, and overflows at the same values.
gild_only
mkdir unmarked
cd unmarked || exit
python3 "$LIB_DIR/compare_relocations.py" "$TARGET" "$CC" "$LD" "$GNU_LD" "$READELF" "$OBJCOPY"
if on riscv64; then
    python3 "$LIB_DIR/compare_relocations.py" riscv32 "$CC -march=rv32gc -mabi=ilp32d" "$LD -m elf32lriscv" \
        "$GNU_LD -m elf32lriscv" "$READELF" "$OBJCOPY"
fi
