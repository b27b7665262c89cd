# A common symbol has the largest size that any file gives it, though LLVM's plugin tells none.
only_on x86_64
unlike_gnu_ld "it takes the size from the native object alone"
clang -c -fcommon -flto -xc - -o bitcode.o <<<'char grown[200], kept[10]; int main(void) { return grown[199] + kept[9]; }'
compile native.c -fcommon <<<'char grown[100], kept[50];'
for objects in 'bitcode.o native.o' 'native.o bitcode.o'; do
    clang -B"$LINKER_DIR" -flto $objects -o prog
    expect_match ' 0*200 B grown$' $NM -S --radix=d prog
    expect_match ' 0*50 B kept$' $NM -S --radix=d prog
done
