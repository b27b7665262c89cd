# GoogleTest's samples for 32-bit SPARC.
# Needs: googletest g++-multilib-sparc64-linux-gnu qemu-user
source "${BASH_SOURCE[0]%/*}/lib/googletest.sh"
googletest_workload qemu-sparc32plus sparc64-linux-gnu-g++ -m32
