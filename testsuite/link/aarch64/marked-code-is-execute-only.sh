# --xosegment hides the code that is marked as holding no data, and no other.
only_on aarch64
gild_only
compile start.s <<'END'
.globl _start
_start: ldr w0, 1f
    b leave
1:  .word 7
.section .secret, "0x20000006", %progbits
leave: mov x8, 93
    svc 0
END
$LD start.o --xosegment -o prog
expect_status 7 run ./prog
expect_equal 'R E,  E,' "$($READELF -lW prog | sed -n 's/^ *LOAD.* \(. E\) .*/\1/p' | tr '\n' ,)"
expect_error 'start.o.*\.text.*not marked' -- $LD start.o -z execute-only-report=error -o failed
