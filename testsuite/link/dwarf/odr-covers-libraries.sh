# What a shared library exports is checked too, but not what it hides, nor what the program replaces.
source "${TEST_SCRIPT%/*}/common.bash"
for value in 1 2; do
    compile unit$value.cc -g -fPIC <<EOF
inline int shown() { return $value; }
__attribute__((visibility("hidden"))) inline int hidden() { return $value; }
struct Private { char bytes[$value]; };
int replaced(Private) { return shown() + hidden(); }
EOF
done
$LD -shared unit1.o -o library.so
found=$(check_odr unit2.o library.so)
expect_warning "$found" "symbol 'shown\(\)'" 'unit2.cc:1 from unit2.o' 'unit1.cc:1 from library.so'
expect_equal 1 "$(grep -c warning: <<<"$found")"
