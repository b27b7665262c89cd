# --bp-compression-sort puts similar sections together, with any number of threads.
gild_only
bare_start
python3 >data.s <<'END'
import random
random.seed(1)
kinds = [[random.randrange(256) for _ in range(200)] for _ in range(4)]
for number in range(32):
    print(f'.section .rodata.{number}, "a"\nkind{number % 4}_{number}: .byte', str(kinds[number % 4] + [number])[1:-1])
END
$CC -c data.s
changes_of_kind() { $NM -n "$1" | grep -o 'kind.' | uniq | wc -l; }
$LD start.o data.o --bp-compression-sort=function -o prog
expect_output 32 changes_of_kind prog
$LD start.o data.o --bp-compression-sort=both --verbose-bp-section-orderer --threads=4 -o prog 2>notes
expect_output 4 changes_of_kind prog
expect_match '32 of data' cat notes
$LD start.o data.o --bp-compression-sort=both --no-threads -o again
cmp prog again
