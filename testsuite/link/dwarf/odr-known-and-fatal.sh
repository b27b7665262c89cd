# Violations are warnings unless those are fatal; known ones are listed by either name or by pattern.
source "${TEST_SCRIPT%/*}/common.bash"
for value in 1 2; do
    compile unit$value.cc -g -fPIC <<EOF
namespace n { struct Row { int cells[$value]; int operator[](int) { return $value; } }; }
inline int pick(char *) { return $value; }
int use$value(n::Row row) { return row[0] + pick(0); }
EOF
done
expect_output "" $LD -shared unit1.o unit2.o -o quiet.so
expect_equal 3 "$(check_odr unit1.o unit2.o | grep -c warning:)"
expect_equal "$(check_odr unit1.o unit2.o --threads=1)" "$(check_odr unit1.o unit2.o --threads=4)"
expect_error "pick\(char\*\)" -- $LD -shared --detect-odr-violations --fatal-warnings unit1.o unit2.o -o fatal.so
found=$(check_odr unit1.o unit2.o '--known-odr-violation=n::*')
expect_warning "$found" "symbol 'pick"
expect_equal 1 "$(grep -c warning: <<<"$found")"
printf '\xef\xbb\xbf# Old news\r\nn::Row\r\n\r\n  n::Row::operator[](int)\r\n_Z4pickPc' >known.txt
expect_output "" check_odr unit1.o unit2.o --known-odr-violations=known.txt --fatal-warnings
expect_error absent.txt -- $LD -shared --detect-odr-violations --known-odr-violations=absent.txt unit1.o -o none.so
