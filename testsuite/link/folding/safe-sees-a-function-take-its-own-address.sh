# The assembler resolves a local function's reference to itself, so no relocation shows that it is compared.
gild_only
compile self.c -O2 -ffunction-sections <<'EOF'
void *registered[2];
int count;
static __attribute__((noipa)) void first(void) { registered[count++] = (void *)first; }
static __attribute__((noipa)) void second(void) { registered[count++] = (void *)second; }
int main(void) { first(); second(); return registered[0] == registered[1]; }
EOF
$CC self.o -Wl,--icf=safe -o prog
expect_status 0 run ./prog
