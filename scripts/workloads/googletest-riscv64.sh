# GoogleTest's samples for RISC-V, whose debug information has a relocation for every distance.
# Needs: googletest g++-riscv64-linux-gnu qemu-user
source "${BASH_SOURCE[0]%/*}/lib/googletest.sh"
googletest_workload qemu-riscv64 riscv64-linux-gnu-g++
