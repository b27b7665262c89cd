# The C++ project under CMake and Ninja.
describe() {
    cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.20)
project(tool CXX)
add_library(core STATIC $(echo model/*.cc))
add_library(plugin SHARED $(echo plugin/*.cc))
add_executable(tool $(echo app/*.cc))
target_link_libraries(tool core plugin $BALLAST)
END
}
build() { ninja -C out; }
program() { out/tool; }
. "$LIB/cxx-project.sh"
LDFLAGS=$LINK_FLAGS cmake -S . -B out -GNinja -DCMAKE_BUILD_TYPE=Debug >/dev/null
. "$LIB/cxx-edits.sh"
