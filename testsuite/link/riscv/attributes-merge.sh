# The output asks for all that its objects need, and objects for different ABIs are refused.
only_on riscv64
# object NAME ARCH ABI [TEXT]
object() {
    compile "$1.s" -march="$2" -mabi="$3" <<<"${4:-}; .text; nop"
}
object plain rv64im lp64 '.globl _start; _start:'
object rich rv64iac_zicsr_zba_zbb lp64 '.attribute unaligned_access, 1; .attribute stack_align, 16'
$LD plain.o rich.o -o prog
mkdir unmarked
$GNU_LD plain.o rich.o -o unmarked/prog
expect_equal "$($READELF -A prog)" "$($READELF -A unmarked/prog)"
expect_match 'Flags: .*0x1, RVC, soft-float' $READELF -h prog

object double rv64imafd lp64d
expect_error 'double.o.*double-float.*soft-float' -- $LD plain.o double.o -o refused
$LD -shared double.o -o libdouble.so
expect_error 'libdouble.so.*double-float.*soft-float' -- $LD plain.o libdouble.so -o refused
object stack rv64i lp64 '.attribute stack_align, 8'
expect_error 'stack.o.*8.*16' -- $LD plain.o rich.o stack.o -o refused
object full rv32i ilp32
object embedded rv32e ilp32e
expect_error 'embedded.o.*RVE' -- $LD -m elf32lriscv full.o embedded.o -o refused

# Data has no ABI.
object start rv64imafd lp64d '.globl _start; _start:'
compile data.s -march=rv64i -mabi=lp64 <<<'.data; .long 1'
$LD data.o start.o -o prog
expect_match 'Flags: .*double-float' $READELF -h prog

gild_only
object old rv64i2p0_m2p0 lp64
object new rv64i2p1 lp64
$LD -r old.o new.o old.o -o partial.o
expect_match 'arch: "rv64i2p1_m2p0' $READELF -A partial.o
object in_x rv64i_zfinx lp64
object in_f rv64if lp64
expect_error "in_f.o.*'f'.*'zfinx' in in_x.o" -- $LD -r in_x.o in_f.o -o refused
for abi in 1 2 3; do
    object atomics$abi rv64i lp64 ".attribute 14, $abi"
done
$LD -r atomics2.o atomics3.o atomics2.o -o partial.o
expect_match '(_14|atomic_abi).*(3|A7)' $READELF -A partial.o
expect_error 'atomics3.o.*atomic ABI.*atomics1.o' -- $LD -r atomics2.o atomics1.o atomics3.o -o refused
object unknown rv64i lp64 '.attribute 62, 1'
expect_error 'unknown.o.*attribute 62' -- $LD -r unknown.o -o refused
python3 -c 'b = open("plain.o", "rb").read(); i = b.index(b"riscv\0\1"); open("damaged.o", "wb").write(b[:i - 4] + b"\xff" + b[i - 3:])'
expect_error 'damaged.o.*\.riscv\.attributes is damaged' -- $LD damaged.o -o refused
