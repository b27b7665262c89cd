# GoogleTest, GoogleMock and their samples with split DWARF, for dwp and for --gdb-index with lists of names.
# Needs: googletest llvm-19
# The DWARF has version 4, because binutils' dwp reads no later one.
top=/usr/src/googletest
printf '%s\n' $top/google{test/src/gtest,mock/src/gmock}-*.cc $top/googletest/src/gtest{,_main}.cc $top/googlemock/src/gmock.cc \
    $top/googletest/samples/sample[124].cc $top/googletest/samples/sample[1-8]_unittest.cc | grep -v -- -all.cc |
    xargs -n 1 -P "$(nproc)" g++ -gdwarf-4 -gsplit-dwarf -I$top/google{test,mock}{,/include} -c
g++ "$CAPTURE" ./*.o -o out
echo '"$1" >results && grep "PASSED.* 48 tests" results' >check
