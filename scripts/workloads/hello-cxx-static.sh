# A small program that pulls some hundred members out of libstdc++.a and libc.a.
cat >hello.cc <<'END'
#include <iostream>
#include <stdexcept>
int main() {
    try { throw std::runtime_error("hello"); }
    catch (const std::exception &e) { std::cout << e.what() << std::endl; }
}
END
g++ -O2 -c hello.cc
g++ "$CAPTURE" -static hello.o -o out
echo 'test "$("$1")" = hello' >check
