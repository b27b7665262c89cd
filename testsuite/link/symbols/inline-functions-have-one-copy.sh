# An inline function and its static variable exist once, however many objects use them.
for name in one two; do
    compile $name.cc -g <<EOF
inline int next() { static int calls; return ++calls; }
int $name() { return next(); }
EOF
done
compile main.cc <<<'int one(), two(); int main() { one(); two(); return one(); }'
$CXX main.o one.o two.o -o prog
expect_status 3 run ./prog
expect_equal 1 "$($NM prog | grep -c ' _Z4nextv$')"
