# A large collected function does not claim the addresses of live code, and takes no breakpoint.
only_on x86_64
compile dead.c -g -ffunction-sections <<'EOF'
void dead(void) {
    __asm__(".skip 100000");
    __asm__("nop");
}
EOF
compile main.c -g <<<'int main(void) { return 0; }'
$CC -pie dead.o main.o -Wl,--gc-sections -o prog
expect_match 'Line 1 of "main.c"' debug prog 'info line *main'
expect_no_match 'Breakpoint 1 at' debug prog 'break dead.c:3' 'echo done'
