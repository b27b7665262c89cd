# A -fsplit-stack function that calls ordinary code gets a large stack for it.
only_on x86_64 i386
unlike_gnu_ld 'it does not adjust such functions'
compile plain.c <<<'int hungry(void) { volatile char big[500000]; for (int i = 0; i < 500000; i += 512) big[i] = 1; return big[0]; }'
compile split.c -fsplit-stack <<'EOF'
int hungry(void);
int call_out(void) { return hungry(); }
int dive(int depth) { volatile char frame[4000]; frame[0] = 0; return depth ? dive(depth - 1) + frame[0] : call_out(); }
int main(void) { return dive(5000) + 41; }
EOF
$CC -fsplit-stack split.o plain.o -o prog
expect_status 42 run ./prog
expect_match __morestack_non_split disassemble prog call_out
expect_no_match __morestack_non_split disassemble prog dive
expect_error split-stack -- $LD -r split.o plain.o
