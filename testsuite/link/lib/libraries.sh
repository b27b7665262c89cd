# Libraries that only other libraries need.

# indirect_callback DIRECTORY [FLAG...]: main.o calls libupper.so, which is linked with the flags. That needs
# DIRECTORY/liblower.so, which calls main.o's callback. The program exits with 7.
indirect_callback() {
    mkdir -p "$1"
    shared_library "$1/liblower.so" <<<'int callback(void); int lower(void) { return callback(); }'
    shared_library libupper.so -L"$1" -llower "${@:2}" <<<'int lower(void); int upper(void) { return lower(); }'
    compile main.c -ffunction-sections <<<'int upper(void); int callback(void) { return 7; } int main(void) { return upper(); }'
}
