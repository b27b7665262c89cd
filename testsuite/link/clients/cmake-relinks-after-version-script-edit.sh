# CMake 3.27 and later use --dependency-file if they recognize the linker, and so see an edit to a version script.
only_on x86_64
unlike_gnu_ld 'CMake asks for GNU ld 2.41'
PATH=${XDG_CACHE_HOME:-$HOME/.cache}/gild/cmake/bin:$PATH
printf 'cmake_minimum_required(VERSION 3.27)\n' >recent.cmake
cmake -P recent.cmake || skip 'needs CMake 3.27, which scripts/test installs'
echo 'int first(void) { return 1; } int second(void) { return 2; }' >library.c
echo '{ global: first; local: *; };' >exports.map
cat recent.cmake - >CMakeLists.txt <<'END'
project(sample C)
add_library(sample SHARED library.c)
target_link_options(sample PRIVATE -Wl,--version-script=${CMAKE_SOURCE_DIR}/exports.map)
END
LDFLAGS=-B$LINKER_DIR/ cmake -G Ninja -S . -B build
rm -r build/CMakeFiles/*/CompilerIdC # CMake links this probe without LDFLAGS.
ninja -C build
expect_output first exported_symbols build/libsample.so
echo '{ global: second; local: *; };' >exports.map
touch --date='+1 hour' exports.map
ninja -C build
expect_output second exported_symbols build/libsample.so
