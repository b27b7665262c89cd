# A small library that is linked against two very large shared libraries.
# Needs: llvm-19-dev libclang-19-dev libclang-cpp19-dev
llvm=/usr/lib/llvm-19
cat >plugin.cc <<'END'
#include <clang/AST/ASTConsumer.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Tooling/Tooling.h>
struct Counter : clang::ASTConsumer {
    int &count;
    Counter(int &count) : count(count) {}
    bool HandleTopLevelDecl(clang::DeclGroupRef) override { return ++count; }
};
struct Action : clang::ASTFrontendAction {
    int count = 0, &result;
    Action(int &result) : result(result) {}
    ~Action() { result = count; }
    std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &, llvm::StringRef) override {
        return std::make_unique<Counter>(count);
    }
};
extern "C" int count_declarations(const char *code) {
    int result = 0;
    clang::tooling::runToolOnCode(std::make_unique<Action>(result), code);
    return result;
}
END
g++ -std=c++17 -fPIC -I$llvm/include -c plugin.cc
g++ "$CAPTURE" -shared -Wl,-z,defs plugin.o -L$llvm/lib -lclang-cpp -lLLVM -Wl,-rpath,$llvm/lib -o out
echo 'int count_declarations(const char *); int main(void) { return count_declarations("int a; int b;") != 2; }' |
    gcc -c -xc - -o main.o
echo 'gcc main.o "$1" -o user && ./user' >check
