# GoogleTest's samples for x86-64.
# Needs: googletest
source "${BASH_SOURCE[0]%/*}/lib/googletest.sh"
googletest_workload env g++
