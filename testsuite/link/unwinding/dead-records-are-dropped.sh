# Duplicate and collected functions leave no FDE, and equal CIEs are stored once.
needs_eh_frame
for name in one two; do
    compile $name.cc -fPIC -ffunction-sections -fasynchronous-unwind-tables <<EOF
__attribute__((visibility("hidden"))) inline int shared() { return 1; }
__attribute__((visibility("hidden"))) int unused_$name() { return 2; }
int $name() { return shared(); }
EOF
done
$LD -shared --gc-sections one.o two.o -o lib.so
$READELF --debug-dump=frames lib.so >frames
thunks=$($NM lib.so | awk '/__x86.get_pc_thunk/' | wc -l)
expect_output $((3 + thunks)) grep -c ' FDE ' frames
expect_output 1 grep -c ' CIE$' frames
