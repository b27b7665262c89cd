# A name that is one slip away from a definition gets a hint. Names that merely count upwards do not.
gild_only
compile defs.cc <<'END'
extern "C" { void receive_frame() {} void parseHTML() {} void stage_1() {} }
namespace shape { void render(int) {} }
END
$AR rcs libdefs.a defs.o
hint_for() {
    compile main.cc <<<"$1; int main() { $2; }"
    expect_error undefined -- $CC main.o libdefs.a -o prog
}
for slip in recieve_frame receive_frames receve_frame receive_flame; do
    expect_match "did you mean 'receive_frame'.*libdefs.a\(defs.o\)" hint_for "extern \"C\" void $slip()" "$slip()"
done
expect_match "did you mean 'parseHTML'" hint_for 'extern "C" void parseHtml()' 'parseHtml()'
expect_match "did you mean 'shape::render\(int\)'" hint_for 'namespace shape { void rendr(int); }' 'shape::rendr(1)'
expect_no_match hint hint_for 'extern "C" void stage_2()' 'stage_2()'
