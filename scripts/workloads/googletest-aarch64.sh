# GoogleTest's samples for AArch64.
# Needs: googletest g++-aarch64-linux-gnu qemu-user
source "${BASH_SOURCE[0]%/*}/lib/googletest.sh"
googletest_workload qemu-aarch64 aarch64-linux-gnu-g++
