# gcc gives no address to a function that it has merged with an identical one; it is still a definition.
source "${TEST_SCRIPT%/*}/common.bash"
compile strong.cc -g -O2 -fPIC <<<'extern "C" int twin(int x) { return x * x; } int square(int x) { return x * x; }'
compile inline.cc -g -fPIC <<<'inline int square(int x) { return x + x; } int use() { return square(3); }'
expect_warning "$(check_odr inline.o strong.o)" "symbol 'square\(int\)'" 'inline.cc:1' 'strong.cc:1'
