# The first std::map, stream or exception is an update when libstdc++.a supplies it.
gild_only
# using HEADER STATEMENTS
using() {
    printf '#include <cstdio>\n#include <string>\n#include <%s>\nint main(int, char **names) { %s; }\n' "$1" "$2" >main.cc
    $CXX -c main.cc
}
using string 'std::puts(std::string(*names).c_str())'
mv main.o string.o
using map 'std::map<int, std::string> map{{2, "b"}, {1, "a"}}; std::puts(map.begin()->second.c_str())'
mv main.o map.o
using iostream 'try { std::stoi("x"); } catch (std::exception &error) { std::cout << error.what() << 1.5 << std::endl; }'
mv main.o stream.o
for option in -static-libstdc++ -static; do
    cp string.o main.o
    $CXX $option main.o -o prog -Wl,--incremental
    cp map.o main.o
    expect_update $option main.o -o prog
    expect_output a run ./prog
    cp stream.o main.o
    if on riscv64 && [[ $option == -static ]]; then # There, the members that come are most of the input's bytes.
        expect_full_link 'too much' $option main.o -o prog
    else
        expect_update $option main.o -o prog
    fi
    expect_output stoi1.5 run ./prog
    # Tracers compare the address in a probe's note with that of this section.
    base=$($READELF -SW prog | sed -n 's/.* \.stapsdt\.base *PROGBITS *0*\([0-9a-f]*\) .*/\1/p')
    expect_equal "$($READELF -n prog | sed -n 's/.*Base: 0x0*\([0-9a-f]*\),.*/\1/p' | sort -u)" "$base"
done
