# Sums of numbers that an object chooses wrap. Under UBSan, none may overflow a signed type.
gild_only
only_on x86_64
# Two CREL entries. The second adds the largest 64-bit number to the symbol and to the type.
compile compact.s <<'END'
.text; .globl _start; _start: .quad 0
.section .crel.text, "o", @0x40000014, .text
.uleb128 2 << 3 | 4
.byte 3; .sleb128 1, 1
.byte 3; .sleb128 0x7fffffffffffffff, 0x7fffffffffffffff
END
python3 - <<'END'
import struct
data = bytearray(open("compact.o", "rb").read())
headers = range(struct.unpack_from("<Q", data, 40)[0], len(data), 64)
by_type = {struct.unpack_from("<I", data, at + 4)[0]: (index, at) for index, at in enumerate(headers)}
SYMTAB, CREL, TEXT_INDEX = 2, 0x40000014, 1
struct.pack_into("<Q", data, by_type[CREL][1] + 8, 0)
struct.pack_into("<II", data, by_type[CREL][1] + 40, by_type[SYMTAB][0], TEXT_INDEX)
open("compact.o", "wb").write(data)
END
$LD -r compact.o -o partial.o
expect_match R_X86_64_NONE $READELF -r partial.o

compile tls.s <<'END'
.globl _start; _start: .byte 0x48, 0x8b, 0x05
.reloc ., R_X86_64_GOTTPOFF, variable + 0x7fffffffffffffff; .long 0
.section .tbss, "awT", @nobits; .globl variable; variable: .long 0
END
expect_error tls.o 'out of range' -- $LD tls.o -o prog

compile strings.s <<'END'
.globl _start; _start: nop
.section .debug_str, "MS", @progbits, 1; .string "first", "second"
.section .debug_info, "", @progbits
.rept 64; .long .debug_str; .endr # Enough for the next one to be taken in a batch.
.reloc ., R_X86_64_32, .debug_str - 0x8000000000000000; .long 0
END
expect_error strings.o -- $LD strings.o -o prog
