# A program that uses streams, virtual bases, RTTI and the library's own exceptions runs in every mode.
compile main.cc -fPIC <<'EOF'
#include <iostream>
struct Base { virtual ~Base() {} };
struct Derived : virtual Base { std::string name = "derived"; } global;
int main() {
    Base *base = &global;
    std::cout << dynamic_cast<Derived *>(base)->name << ' ' << 1.5;
    try { global.name.at(99); } catch (const std::exception &) { std::cout << " caught" << std::endl; }
}
EOF
for mode in "${ALL_MODES[@]}"; do
    $CXX $mode main.o -o prog
    expect_output "derived 1.5 caught" run ./prog
done
