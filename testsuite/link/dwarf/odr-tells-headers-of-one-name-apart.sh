# Two headers with one name and the definition on one line are still two places.
source "${TEST_SCRIPT%/*}/common.bash"
mkdir left right
echo 'inline int version() { return 1; }' >left/util.h
echo 'inline int version() { return 2; }' >right/util.h
echo '#include "util.h"
int NAME() { return version(); }' >unit.cc
for compiler in "${COMPILERS[@]}"; do
    $compiler -g -Ileft -DNAME=a unit.cc -o a.o
    $compiler -g -Iright -DNAME=b unit.cc -o b.o
    expect_warning "$(check_odr a.o b.o)" "symbol 'version\(\)'" 'left/util.h:1 from a.o' 'right/util.h:1 from b.o'
done
