# A new library in another directory changes -rpath, as under CMake and Meson, and that is an update.
gild_only
export CXX=$CC
printing_main
mkdir one two
shared_library one/libvalue.so <<<'int value(void) { return 1; }'
shared_library two/libvalue.so <<<'int value(void) { return 2; }'
link=(main.o -Lone -lvalue -o prog)
expect_full_link '' "${link[@]}" "-Wl,-rpath,$PWD/one"
expect_output 1 run ./prog
expect_update "${link[@]}" "-Wl,-rpath,$PWD/two,-rpath,$PWD/one,-rpath-link,two"
expect_output 2 run ./prog
LD_RUN_PATH=$PWD/one expect_update "${link[@]}"
expect_output 1 run ./prog
LD_RUN_PATH=$PWD/two expect_update "${link[@]}"
expect_output 2 run ./prog
expect_update "${link[@]}"
expect_no_match 'R.*PATH' $READELF -d prog
