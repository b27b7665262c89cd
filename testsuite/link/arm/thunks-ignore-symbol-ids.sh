# Names get their ids in the order in which threads happen to read them. An unneeded member that is read first
# changes the ids in the same way, and that must not move any thunk.
only_on armhf
gild_only
python3 - <<'EOF'
import random

random.seed(1)
names = [f"far{number}" for number in range(1500)]
with open("far.s", "w") as far:
    print('.section .far, "ax"', *(f".globl {name}; .type {name}, %function; {name}: bx lr" for name in names), sep="\n", file=far)
with open("unneeded.s", "w") as unneeded:
    print(*(f".word {name}" for name in random.sample(names, len(names))), sep="\n", file=unneeded)
# A conditional branch reaches 1 MiB, so these need several islands.
with open("near.s", "w") as near:
    print(".syntax unified; .thumb; .globl _start; _start:", file=near)
    for section in range(24):
        print(f'.section .text.{section}, "ax"', file=near)
        print(*(f"beq.w {name}" for name in random.choices(names, k=1000)), ".skip 90000", sep="\n", file=near)
EOF
$CC -c near.s far.s unneeded.s
$AR rcs code.a near.o far.o
link=(--threads=1 --section-start=.far=0x10000000 --whole-archive code.a)
$LD "${link[@]}" -o one
$LD --start-lib unneeded.o --end-lib "${link[@]}" -o other
expect_match 'far1\.thunk' $NM one
cmp one other
