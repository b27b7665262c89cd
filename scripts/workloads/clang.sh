# A release build of clang from 250 archives, with --gc-sections.
# Needs: llvm-19-dev libclang-19-dev libpolly-19-dev zlib1g-dev libzstd-dev libxml2-dev libedit-dev libz3-dev
# Starts: OUTPUT -triple x86_64-linux-gnu -fsyntax-only /dev/null
llvm=/usr/lib/llvm-19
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
g++ -std=c++17 -I$llvm/include -c cc1.cc
g++ "$CAPTURE" cc1.o -Wl,--gc-sections -L$llvm/lib -Wl,--start-group $llvm/lib/libclang[A-Z]*.a \
    $($llvm/bin/llvm-config --link-static --libs) -Wl,--end-group -lz -lzstd -lz3 -o out
echo 'echo "int answer(void) { return 6 * 7; }" | "$1" -triple x86_64-linux-gnu -O2 -S -o - | grep "\$42"' >check
