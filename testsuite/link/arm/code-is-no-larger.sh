# A static C++ program has at most 1% more code than with GNU ld, and no larger an exception index.
only_on armhf
compile main.cc -O2 <<'EOF'
#include <iostream>
#include <stdexcept>
int main() try { throw std::runtime_error("caught"); } catch (const std::exception &error) { std::cout << error.what() << std::endl; }
EOF
mkdir unmarked
code_size() {
    $READELF -S "$1" | sed 's/^.*\]//' | while read -r _ _ _ _ size _ flags _; do
        [[ $flags != AX ]] || echo $((16#$size))
    done | paste -sd+
}
for flags in "" -Wl,--gc-sections; do
    $CXX -static $flags main.o -o prog
    $GNU_CXX -static $flags main.o -o unmarked/prog
    expect_output caught run ./prog
    expect_that "($(code_size prog)) * 100 <= ($(code_size unmarked/prog)) * 101"
    expect_that "$(section_size prog .ARM.exidx) * 100 <= $(section_size unmarked/prog .ARM.exidx) * 101"
done
