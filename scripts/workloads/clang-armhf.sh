# The same clang for 32-bit ARM: Thumb code that needs thunks, with an exception index.
# Needs: llvm-19 g++-arm-linux-gnueabihf qemu-user
source "${BASH_SOURCE[0]%/*}/lib/clang.sh"
root=$("${BASH_SOURCE[0]%/*}/../unpack-foreign-packages" armhf llvm-19-dev libclang-19-dev libpolly-19-dev \
    zlib1g{,-dev} libzstd{1,-dev} libz3-{4,dev})
link_clang "$root" arm-linux-gnueabihf-g++ -L"$root/usr/lib/arm-linux-gnueabihf"
write_clang_check qemu-arm -L /usr/arm-linux-gnueabihf \
    -E "LD_LIBRARY_PATH=$root/usr/lib/arm-linux-gnueabihf:$root/lib/arm-linux-gnueabihf"
