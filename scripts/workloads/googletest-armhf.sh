# GoogleTest's samples for 32-bit ARM.
# Needs: googletest g++-arm-linux-gnueabihf qemu-user
source "${BASH_SOURCE[0]%/*}/lib/googletest.sh"
googletest_workload qemu-arm arm-linux-gnueabihf-g++
