# The same clang for RISC-V, where the linker shortens calls. Debian has this architecture from release 13 on, so the
# C and C++ libraries come from there too.
# Needs: llvm-19 g++-riscv64-linux-gnu qemu-user
source "${BASH_SOURCE[0]%/*}/lib/clang.sh"
root=$("${BASH_SOURCE[0]%/*}/../unpack-foreign-packages" riscv64/trixie llvm-19-dev libclang-19-dev libpolly-19-dev \
    zlib1g{,-dev} libzstd{1,-dev} libz3-{4,dev} libc6{,-dev} libstdc++{6,-14-dev} libgcc-{s1,14-dev} libatomic1)
ln -sfn usr/lib "$root/lib"
link_clang "$root" riscv64-linux-gnu-g++ --sysroot="$root" -L"$root/usr/lib/"{gcc/riscv64-linux-gnu/14,riscv64-linux-gnu}
write_clang_check qemu-riscv64 -L "$root"
