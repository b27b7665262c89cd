# gdb finds the instances of templates through the index, however the compiler spells their arguments.
source "${TEST_SCRIPT%/*}/common.bash"
only_on x86_64
types=('Box<char*>' 'Box<const char*const*>' 'Box<const volatile int>' 'Box<int[3]>' 'Box<const Box<long> >'
    'Box<const char(&)[4]>' 'Box<void*(*)(const long&)>' 'Count<3u>')
echo 'template <class T> struct Box { char c; }; template <unsigned N> struct Count { char c; };' >boxes.cc
for i in "${!types[@]}"; do
    echo "${types[i]} variable$i;" >>boxes.cc
done
echo 'Box<void(const char *)> callback;' >>boxes.cc
empty_main
for compiler in "${COMPILERS[@]}"; do
    $compiler -g boxes.cc
    $CC main.o boxes.o -o plain
    debug plain 'info types <' | sed -n 's/^1:\t\(.*\);$/\1/p' >names
    expect_that "$(wc -l <names) == ${#types[@]} + 1"
    for format in -g "-g -gsplit-dwarf"; do
        $compiler $format boxes.cc
        $CC main.o boxes.o -Wl,--gdb-index -o prog
        $READELF --debug-dump=gdb_index,no-follow-links prog >index 2>/dev/null
        while read -r name; do
            # Newer versions of gdb respell function types, and do the same to the index's names.
            grep -qF "] $name:" index || expect_match '^type = ' debug prog "whatis $name"
        done <names
    done
done
