# gdb finds lines, arguments, types, globals and thread-local variables, with DWARF 4 and 5.
only_on x86_64
cat >shape.c <<'EOF'
struct shape { int width, height; } box = { 6, 7 };
__thread int first = 1, per_thread = 99;
int area(int scale) {
    return box.width * box.height * scale;
}
EOF
printf 'int area(int);\nint main(void) {\n    return area(3) != 126;\n}\n' >main.c
for flags in "-gdwarf-4 -no-pie" "-gdwarf-5 -pie"; do
    $CC $flags main.c shape.c -o prog
    debug prog 'break area' run backtrace 'print box' 'print per_thread' >transcript
    expect_match '#0 +area \(scale=3\) at shape.c:4' cat transcript
    expect_match '#1 .* main \(\) at main.c:3' cat transcript
    expect_match 'width = 6, height = 7' cat transcript
    expect_match '= 99$' cat transcript
done
