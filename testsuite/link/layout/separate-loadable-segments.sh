# With -z separate-loadable-segments, every PT_LOAD starts on a page boundary of the file.
unlike_gnu_ld 'it lacks the option'
compile main.c -fPIC <<<'int counter = 3; __thread int own = 1; int main(void) { return ++counter + own; }'
for flags in -Wl,-z,now -Wl,-z,norelro -Wl,-z,noseparate-code -static; do
    $CC main.o $flags -Wl,-z,separate-loadable-segments -o prog
    expect_status 5 run ./prog
    $READELF -lW prog | awk '$1 == "LOAD" { print $2, $NF }' >loads
    while read -r offset page; do
        expect_that "$offset % $page == 0"
    done <loads
done
