# When every object supports IBT, or -z ibtplt asks, calls go through PLT entries that begin with endbr.
only_on x86_64 i386
compile lib.c -fPIC -fcf-protection=full <<<'int callback(void); int relay(void) { return callback() + 1; }'
$LD -shared lib.o -o lib.so
target=$(disassemble lib.so relay | awk '/call/ { target = $3 } END { print target }')
expect_match endbr $OBJDUMP -d --start-address=0x$target --stop-address=$((0x$target + 4)) lib.so
echo 'int relay(void); int callback(void) { return 34; } int main(void) { return relay(); }' >main.c
for mode in "${DYNAMIC_MODES[@]}" -Wl,-z,now; do
    $CC $mode main.c ./lib.so -Wl,-z,ibtplt -o prog
    expect_status 35 run ./prog
    expect_match endbr $OBJDUMP -d -j .plt -j .plt.sec prog
done
