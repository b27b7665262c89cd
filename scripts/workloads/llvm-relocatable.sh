# A large -r link, with a hundred thousand section groups.
# Needs: llvm-19-dev zlib1g-dev libzstd-dev libz3-dev
# Too slow: bfd gold mold mold3
llvm=/usr/lib/llvm-19
g++ "$CAPTURE" -r -nostdlib -L$llvm/lib \
    -Wl,--whole-archive $($llvm/bin/llvm-config --link-static --libs x86 passes) -o out
echo 'void *LLVMContextCreate(void); int main(void) { return !LLVMContextCreate(); }' | gcc -c -xc - -o main.o
echo 'g++ -fuse-ld=gold main.o "$1" -lz -lzstd -lz3 -o user 2>/dev/null && ./user' >check
