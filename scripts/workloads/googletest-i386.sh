# GoogleTest's samples for i386.
# Needs: googletest g++-i686-linux-gnu qemu-user
source "${BASH_SOURCE[0]%/*}/lib/googletest.sh"
googletest_workload qemu-i386 i686-linux-gnu-g++
