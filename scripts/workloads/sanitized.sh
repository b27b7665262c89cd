# GoogleTest's samples with the address and undefined-behaviour sanitizers, whose runtimes are linked in.
# Needs: googletest
source "${BASH_SOURCE[0]%/*}/lib/googletest.sh"
LINKING="-static-libasan -static-libubsan" googletest_workload env g++ -fsanitize=address,undefined
