# Each kind of violation is found and placed, for both compilers, both versions and with inlining.
source "${TEST_SCRIPT%/*}/common.bash"
cat >a.cc <<'EOF'
inline int pick(int x) { return x + 1; }
struct Grown { int first; };
namespace n { struct Swapped { int id; short low, high; }; }
struct Retyped { int count; float ratio; };
template <class T> struct Store { static T table[4]; };
template <class T> T Store<T>::table[4];
inline int limit = 1;
struct Bits { unsigned mode : 3, level : 5; };
typedef struct { char tag; union { int number; char text[4]; }; } Record;
int a(Grown g, n::Swapped s, Retyped r, Bits b, Record t)
{ return pick(g.first) + s.id + r.count + Store<int>::table[s.id] + limit + b.mode + t.tag; }
EOF
cat >b.cc <<'EOF'

inline int pick(int x) { return x + 2; }
struct Grown { int first; int second; };
namespace n { struct Swapped { int id; short high, low; }; }
struct Retyped { int count; int ratio; };
template <class T> struct Store { static T table[8]; };
template <class T> T Store<T>::table[8];
inline int limit = 2;
struct Bits { unsigned mode : 3, level : 6; };
typedef struct { char tag; union { int number; char text[3]; }; } Record;
int b(Grown g, n::Swapped s, Retyped r, Bits b, Record t)
{ return pick(g.first) + s.id + r.count + Store<int>::table[s.id] + limit + b.mode + t.tag; }
EOF
for compiler in "${COMPILERS[@]}"; do
    for flags in "-gdwarf-4 -O0" "-gdwarf-4 -O2" "-gdwarf-5 -O0" "-gdwarf-5 -O2"; do
        $compiler -std=c++17 $flags a.cc b.cc
        found=$(check_odr a.o b.o)
        expect_warning "$found" "symbol 'pick\(int\)' defined in multiple places" 'a.cc:1 from a.o$' 'b.cc:2 from b.o$'
        expect_warning "$found" "symbol 'limit'" 'a.cc:7 from a.o' 'b.cc:8 from b.o'
        expect_warning "$found" "variable 'Store<int>::table'" 'a.o: size 16$' 'b.o: size 32$'
        expect_warning "$found" "class 'Grown'" 'a.cc:2 from a.o: size 4,' "b.cc:3 from b.o: size 8,.* offset 4" "'second'"
        expect_warning "$found" "class 'n::Swapped'" "'low'.* offset 4" "'high'.* offset 4" "'low'"
        expect_warning "$found" "class 'Retyped'" '32-bit float' '32-bit integer' "'ratio'"
        expect_warning "$found" "class 'Bits'" '5-bit.* bit 3' '6-bit.* bit 3' "'level'"
        expect_warning "$found" "class 'Record'" 'array of 4' 'array of 3' "'text'"
        expect_equal 8 "$(grep -c 'warning:' <<<"$found")"
    done
done
