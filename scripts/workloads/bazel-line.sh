# A line as Bazel writes it for 1,000 libraries: 800 lists of objects between --start-lib and --end-lib,
# and 200 shared libraries, each in a folder of its own. A fifth of the objects is not needed.
# Too slow: bfd
source "${BASH_SOURCE[0]%/*}/lib/copies.sh"
cat >unit.cc <<'END'
#include <map>
#include <string>
#include <vector>
namespace unit_XXXXX {
struct table {
    std::map<std::string, int> counts;
    virtual int add(const std::string &name) { return ++counts[name]; }
};
}
extern "C" int unit_YYYYY_run(int depth);
extern "C" int unit_XXXXX_run(int depth) {
    static auto *names = new unit_XXXXX::table;
    return depth ? names->add("unit_XXXXX") + unit_YYYYY_run(depth - 1) : 0;
}
END
g++ -O1 -fPIC -ffunction-sections -fdata-sections -c unit.cc
renamed_copies unit.o 0 3199 3200
renamed_copies unit.o 3200 3999 4000
for ((library = 0; library < 800; library++)); do
    folder=bazel-out/k8-fastbuild/bin/package_$library/_objs/library
    mkdir -p "$folder"
    echo -Wl,--start-lib
    for number in $(seq $((4 * library)) $((4 * library + 3))) $((3200 + library)); do
        printf -v name %05d.o "$number"
        mv "objects/$name" "$folder"
        echo "$folder/$name"
    done
    echo -Wl,--end-lib
done >parameters
for ((library = 0; library < 200; library++)); do
    folder=bazel-out/k8-fastbuild/bin/_solib_k8/package_$library
    mkdir -p "$folder"
    for function in {1..50}; do
        printf '.globl %s\n.type %s,@function\n%s: ret\n' "shared_${library}_$function"{,,}
    done | as --noexecstack -o shared.o
    ld -shared shared.o -o "$folder/libshared_$library.so"
    printf '%s\n' "-L$folder" "-Wl,-rpath,$PWD/$folder" "-lshared_$library"
done >>parameters
echo 'int unit_00000_run(int); int main(void) { return unit_00000_run(3200) != 3200; }' | gcc -c -xc - -o main.o
mapfile -t parameters <parameters
ONLY_CAPTURE=1 g++ "$CAPTURE" -Wl,--no-as-needed,-z,relro,-z,now,--gc-sections main.o "${parameters[@]}" -o out
echo '"$1"' >check
