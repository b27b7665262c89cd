# Zeroed data takes no room in the file, and reads as zero from its first byte to its last.
compile main.c <<'EOF'
char before[5] = "data", zeroed[50000000];
int main(void) {
    for (int i = 0; i < 20000; i++)
        if (zeroed[i] || zeroed[sizeof zeroed - 1 - i])
            return 1;
    return 0;
}
EOF
$CC main.o -o prog
run ./prog
expect_that "$(stat -c %s prog) < 5000000"
