# The compilers' plugins work under --run, also where the build asks for lld, which needs none.
only_on x86_64
needs_build_tree
echo 'int main(void) { return 7; }' >main.c
for compiler in gcc "clang -fuse-ld=lld"; do
    "$GILD" --run -- $compiler -flto -O1 main.c -o "prog-${compiler%% *}"
    expect_status 7 "./prog-${compiler%% *}"
done
