# The same clang for AArch64, with the search for a Cortex-A53 erratum that GCC asks for.
# Needs: llvm-19 g++-aarch64-linux-gnu qemu-user
source "${BASH_SOURCE[0]%/*}/lib/clang.sh"
root=$("${BASH_SOURCE[0]%/*}/../unpack-foreign-packages" arm64 llvm-19-dev libclang-19-dev libpolly-19-dev \
    zlib1g{,-dev} libzstd{1,-dev} libz3-{4,dev})
link_clang "$root" aarch64-linux-gnu-g++ -L"$root/usr/lib/aarch64-linux-gnu"
write_clang_check qemu-aarch64 -L /usr/aarch64-linux-gnu \
    -E "LD_LIBRARY_PATH=$root/usr/lib/aarch64-linux-gnu:$root/lib/aarch64-linux-gnu"
