# GoogleTest's samples for SPARC V9.
# Needs: googletest g++-multilib-sparc64-linux-gnu qemu-user
source "${BASH_SOURCE[0]%/*}/lib/googletest.sh"
googletest_workload qemu-sparc64 sparc64-linux-gnu-g++
