# For --incremental, an indirect library is an input, and so are LD_RUN_PATH and the search for libraries.
gild_only
indirect_callback deep
mkdir earlier
compile spare.c <<<'int spare(void) { return 9; }'
link=(main.o spare.o ./libupper.so "-Wl,-rpath,$PWD/earlier:$PWD/deep" -o prog)
expect_full_link '' "${link[@]}"
compile main.c <<<'int upper(void); int callback(void) { return 8; } int main(void) { return upper(); }'
expect_update "${link[@]}"
LD_LIBRARY_PATH=deep expect_status 8 run ./prog
shared_library deep/liblower.so <<<'int spare(void); int lower(void) { return spare(); }'
expect_update "${link[@]}"
LD_LIBRARY_PATH=deep expect_status 9 run ./prog
cp deep/liblower.so earlier/
expect_update "${link[@]}"

empty_main
LD_RUN_PATH=/one expect_full_link '' main.o -o plain
LD_RUN_PATH=/two expect_update main.o -o plain
expect_match 'PATH.*/two' $READELF -d plain

# With so many, the directories are listed.
mkdir directory{1..50}
for i in {1..50}; do
    echo '!<arch>' >"directory$i/libname$i.a"
    echo "-Ldirectory$i -lname$i"
done >all
expect_full_link '' main.o @all -o many
expect_update main.o @all -o many
echo '!<arch>' >directory3/libname40.a
expect_update main.o @all -o many
echo 'INPUT(nothing.o)' >directory2/libname40.a
expect_status 1 $CXX main.o @all -o many -Wl,--incremental

# An update cannot bind a weak reference to an indirect library.
compile main.c -fno-pic <<<'int upper(void); int main(void) { return upper(); }'
expect_full_link '' -no-pie "${link[@]}"
compile main.c -fno-pic <<<'int upper(void), lower(void) __attribute__((weak)); int main(void) { return lower ? upper() : 1; }'
expect_full_link 'weak reference' -no-pie "${link[@]}"
LD_LIBRARY_PATH=deep expect_status 9 run ./prog
