# A large shared library with a version script and tens of thousands of dynamic symbols.
# Needs: llvm-19-dev libpolly-19-dev zlib1g-dev libzstd-dev libxml2-dev libedit-dev libz3-dev
# Starts: ./load OUTPUT
llvm=/usr/lib/llvm-19
echo 'LLVM_19 { global: *; };' >llvm.map
g++ "$CAPTURE" -shared -Wl,-soname,libLLVM.so,--version-script,llvm.map,-Bsymbolic-functions -L$llvm/lib \
    -Wl,--whole-archive $($llvm/bin/llvm-config --link-static --libs all-targets passes lto orcjit) \
    -Wl,--no-whole-archive -lz -lzstd -lz3 -o out
cat >load.c <<'END'
#include <dlfcn.h>
int main(int argc, char **argv) {
    void *library = dlopen(argv[1], RTLD_NOW);
    void *(*create)(void) = library ? dlsym(library, "LLVMContextCreate") : 0;
    return !(create && create());
}
END
gcc load.c -o load
echo './load "$1"' >check
