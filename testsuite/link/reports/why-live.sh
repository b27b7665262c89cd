# --why-live prints a shortest chain to a root, and says what kind of root that is.
gild_only
compile lump.c <<<'int cargo; int stowaway(void) { return cargo; } int wanted(void) { return 0; }'
compile main.cc -ffunction-sections -fdata-sections <<'END'
extern "C" int wanted();
namespace deep { int leaf(int *) { return 0; } }
static int step() { return deep::leaf(0); }
int detour() { return step(); }
int dead() { return step(); }
void hooked() {}
__attribute__((constructor)) void early() { hooked(); }
__attribute__((section("plugins"))) int plugin = 1;
extern int __start_plugins[];
int main() { return detour() + step() + wanted() + __start_plugins[0]; }
END
why() {
    $CC main.o lump.o -Wl,--gc-sections,--why-live="$1" "${@:2}" -o prog | sed 's/ in [^ ]*:(.*)$//'
}
chain=$'deep::leaf(int*)\n  is used by step()\n  which is used by main\n  which is used by _start\n  which is the entry point'
for spelling in _ZN4deep4leafEPi deep::leaf 'deep::leaf(int*)' 'deep::*'; do
    expect_output "$chain" why "$spelling" -Wl,--threads=4
done
expect_output $'dead()\n  is not live: --gc-sections removes it' why dead
expect_output $'dead()\n  is exported' why dead -rdynamic
expect_match 'is named by -u' why dead -Wl,-u,_Z4deadv
expect_match 'which is always kept' why hooked
expect_match 'is in the range of __start_plugins' why plugin
expect_output $'cargo\n  is used by stowaway\n  which shares its section with wanted' head -n 3 <(why cargo)
expect_match 'without --gc-sections' why dead -Wl,--no-gc-sections
expect_match 'warning: .*nothing_like_it' why nothing_like_it
