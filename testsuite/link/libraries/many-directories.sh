# Bazel gives each library its own -L. The system calls grow with their number, not with its square.
gild_only
only_on x86_64
bare_start
for i in {1..300}; do
    echo "-Ldirectory$i -lname$i"
done >all
mkdir directory{1..300}
for i in {1..300}; do
    echo '!<arch>' >"directory$i/libname$i.a"
done
strace -f -qq -o calls -e trace=%file $LD start.o @all -o prog
expect_that "$(wc -l <calls) < 10 * 300"

# The first directory still wins, and within it the shared library.
shared_library directory7/libpick.so <<<'int pick(void) { return 1; }'
shared_library directory9/libpick.so <<<'int pick(void) { return 2; }'
echo '!<arch>' >directory7/libpick.a
expect_match directory7/libpick.so $LD start.o @all -lpick --trace -o prog
echo '!<arch>' >directory5/libpick.a
expect_no_match libpick.so $LD start.o @all -lpick --trace -o prog
expect_match directory9/libpick.so $LD start.o @all -l:../directory9/libpick.so --trace -o prog

# A directory that cannot be listed is still searched.
expect_match directory7/libpick.so strace -f -qq -o calls -P "$PWD/directory7" -e inject=getdents64:error=EACCES \
    $LD start.o @all -l:libpick.so --trace -o prog
expect_match INJECTED cat calls
