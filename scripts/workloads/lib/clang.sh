# A compiler made of clang's static libraries, for the recipes of each target.

# link_clang ROOT COMPILER...: ROOT holds the files of the target's packages, and is empty for the system's own.
link_clang() {
    local llvm=$1/usr/lib/llvm-19 libraries
    shift
    cat >cc1.cc <<'END'
#include <clang/Frontend/CompilerInstance.h>
#include <clang/FrontendTool/Utils.h>
#include <llvm/Support/TargetSelect.h>
int main(int argc, const char **argv) {
    llvm::InitializeAllTargets();
    llvm::InitializeAllTargetMCs();
    llvm::InitializeAllAsmPrinters();
    llvm::InitializeAllAsmParsers();
    clang::CompilerInstance compiler;
    compiler.createDiagnostics();
    clang::CompilerInvocation::CreateFromArgs(compiler.getInvocation(), {argv + 1, argv + argc},
                                            compiler.getDiagnostics());
    return !clang::ExecuteCompilerInvocation(&compiler);
}
END
    # The system's llvm-config names the same libraries as the target's.
    read -ra libraries < <(llvm-config-19 --link-static --libs)
    "$@" -std=c++17 -I"$llvm/include" -c cc1.cc
    "$@" "$CAPTURE" cc1.o -Wl,--gc-sections -L"$llvm/lib" -Wl,--start-group "$llvm"/lib/libclang[A-Z]*.a \
        "${libraries[@]}" -Wl,--end-group -lz -lzstd -lz3 -o out
}

# write_clang_check [RUNNER...]
write_clang_check() {
    echo "echo 'int answer(void) { return 6 * 7; }' | ${*@Q}" \
        '"$1" -triple x86_64-linux-gnu -O2 -S -o - | grep "\$42"' >check
}
