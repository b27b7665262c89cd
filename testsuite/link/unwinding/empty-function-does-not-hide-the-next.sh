# An empty function's FDE has the next function's address. It is dropped, as libgcc's own search in a static
# program could stop at it.
needs_eh_frame
compile relay.s < <(
    for n in 1 2 3 4 5 6; do
        echo '.cfi_startproc; .cfi_endproc'
        echo ".globl relay$n; relay$n: .cfi_startproc; nop; .cfi_endproc"
    done
)
compile main.c -fPIC <<'EOF'
extern char relay1[], relay2[], relay3[], relay4[], relay5[], relay6[];
const void *_Unwind_Find_FDE(void *address, void *bases[3]);
int main(void) {
    char *all[] = { relay1, relay2, relay3, relay4, relay5, relay6 };
    void *bases[3];
    int found = 0;
    for (int i = 0; i < 6; i++)
        found += _Unwind_Find_FDE(all[i], bases) && bases[2] == all[i];
    return found;
}
EOF
$LD -r relay.o -o joined.o
for inputs in relay.o joined.o 'relay.o -Wl,--emit-relocs'; do
    $CC -static main.o $inputs -o prog
    expect_status 6 run ./prog
done

gild_only
$READELF --debug-dump=frames joined.o >frames
expect_output 6 grep -c FDE frames
