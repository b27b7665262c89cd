# Each relocation type gives the same field as in GNU ld, and overflows at the same values.
gild_only
mkdir unmarked
cd unmarked || exit
python3 "$LIB_DIR/compare_relocations.py" "$TARGET" "$CC" "$LD" "$GNU_LD" "$READELF" "$OBJCOPY"
