# The usual C++ mistakes: language linkage, signature, scope, string ABI, key function and RTTI.
gild_only
compile c_side.c -g <<<'int wants_c(void); int written_in_c(void) { return wants_c(); }'
compile cxx_side.cc -g -fno-rtti -D_GLIBCXX_USE_CXX11_ABI=0 <<'END'
#include <string>
int wants_c() { return 0; }
struct Meter { int scale(long) const; };
int Meter::scale(long) const { return 1; }
int restart(int) { return 0; }
void greet(const std::string &) {}
struct Opaque { virtual void key(); };
void Opaque::key() {}
END
compile main.cc <<'END'
#include <string>
#include <typeinfo>
int written_in_c();
struct Meter { int scale(long); int restart(int); };
void greet(const std::string &);
struct Keyless { virtual void key(); };
struct Opaque { virtual void key(); };
int main() { Meter m; Keyless k; greet(typeid(Opaque).name()); return written_in_c() + m.scale(1) + m.restart(1); }
END
expect_error undefined \
    "c_side.o \(.*c_side.c:1\) defines 'written_in_c' as C; declare it extern \"C\"" \
    "cxx_side.cc:2\) defines 'wants_c\(\)' as C\+\+; declare it extern \"C\"" \
    "defines 'Meter::scale\(long\) const', with another signature" \
    "defines 'restart\(int\)', in another scope" \
    "greet\(std::string const&\).*_GLIBCXX_USE_CXX11_ABI" \
    'missing its key function' 'cxx_side.o has .*-fno-rtti' -- $CXX main.o c_side.o cxx_side.o -o prog
