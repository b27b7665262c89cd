# As ld, an executable stack draws a warning, and so do text relocations on x86. As gold, neither does.
gild_only
compile stack.s <<<'.section .note.GNU-stack, "x"'
compile text.s <<'EOF'
    .text
here: .dc.a here
    .section .note.GNU-stack, ""
EOF
expect_error 'stack.o: requires an executable stack' -- $CC_AS_LD -shared stack.o -Wl,--fatal-warnings -o bad.so
for option in -z,execstack -z,noexecstack --no-warn-execstack; do
    $CC_AS_LD -shared stack.o -Wl,--fatal-warnings,$option -o good.so
done
if on x86_64 i386; then
    expect_error 'text.o.*DT_TEXTREL' -- $CC_AS_LD -shared text.o -Wl,--fatal-warnings -o bad.so
fi
$CC_AS_LD -shared text.o -Wl,--fatal-warnings,-z,notext -o good.so
$CC -shared stack.o text.o -Wl,--fatal-warnings -o good.so
