# A name whose spelling doubles with each level of templates is cut short in messages, maps and patterns.
gild_only
compile nested.cc -fPIC <<'END'
template <class, class> struct Pair;
template <int depth> struct Tree { using type = Pair<typename Tree<depth - 1>::type, typename Tree<depth - 1>::type>; };
template <> struct Tree<0> { using type = int; };
void missing(Tree<24>::type *);
void present(Tree<24>::type *tree) { missing(tree); }
END
echo '{ global: extern "C++" { present*; }; local: *; };' >versions
$LD -shared nested.o --version-script versions -Map=map -o lib.so
expect_match present exported_symbols lib.so
expect_that "$(wc -c <map) < 10000000"
expect_status 1 $LD -shared -z defs nested.o -o lib.so 2>messages
grep -q 'undefined symbol: missing(Pair<.*\.\.\.$' messages
