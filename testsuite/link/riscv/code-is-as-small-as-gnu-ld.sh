# A static C++ program has at most 1% more code than GNU ld gives it.
only_on riscv64
compile main.cc -O2 -fno-pie <<'EOF'
#include <iostream>
#include <stdexcept>
int main(int count, char **)
{
    try {
        throw std::runtime_error(std::to_string(count));
    } catch (const std::exception &error) {
        std::cout << error.what() << std::endl;
    }
}
EOF
mkdir unmarked
for flags in -Wl,--gc-sections -Wl,--no-gc-sections; do
    $CXX -static $flags main.o -o prog
    $GNU_CXX -static $flags main.o -o unmarked/prog
    expect_output 1 run ./prog
    expect_that "$(section_size prog .text) * 100 <= $(section_size unmarked/prog .text) * 101"
done
