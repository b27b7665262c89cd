# Under --run, CMake links with gild, its probes tell the truth, and the tree still builds without --run.
only_on x86_64
needs_build_tree
PATH=${XDG_CACHE_HOME:-$HOME/.cache}/gild/cmake/bin:$PATH
command -v cmake || skip 'needs CMake'
echo 'int main(void) { return 7; }' >main.c
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.13)
project(sample C)
include(CheckFunctionExists)
check_function_exists(no_such_function FOUND)
if(FOUND)
  message(FATAL_ERROR "a probe was deferred")
endif()
add_executable(prog main.c)
END
"$GILD" --run --deferred -- cmake -G Ninja -S . -B unmarked
"$GILD" --run --build-id=0x1234 -- cmake --build unmarked
mv unmarked/prog .
expect_equal 1234 "$(build_id prog)"
expect_status 7 ./prog
cmake --build unmarked
expect_status 7 unmarked/prog
