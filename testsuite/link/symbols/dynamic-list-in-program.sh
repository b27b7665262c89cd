# In a program, --dynamic-list exports the symbols that it matches.
compile main.cc <<'EOF'
extern "C" { int exact, hook_one, hook_two, unlisted; }
namespace api { void call(int) {} }
int main() {}
EOF
echo '{ exact; hook_*; extern "C++" { "api::call(int)"; }; };' >list
$CC main.o -Wl,--dynamic-list=list -o prog
for name in exact hook_one hook_two _ZN3api4callEi; do
    expect_match " $name\$" $NM -D prog
done
expect_no_match ' (unlisted|main)$' $NM -D prog
