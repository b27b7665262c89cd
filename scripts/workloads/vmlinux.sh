# The last link of a small x86-64 Linux kernel: a script, a thin archive, DWARF and --emit-relocs.
# Needs: linux-source-6.1 bc bison flex libelf-dev
tar -xf /usr/src/linux-source-6.1.tar.xz
kernel_make() {
    make -s -C linux-source-6.1 O="$PWD" LD="$PWD/capture/ld" -j"$(nproc)" "$@"
}
kernel_make tinyconfig
linux-source-6.1/scripts/config -e 64BIT -e RELOCATABLE -e RANDOMIZE_BASE -e DEBUG_KERNEL -e DEBUG_INFO_DWARF5
kernel_make olddefconfig
kernel_make vmlinux
sed -i /no-warn-rwx-segments/d args # lld does not know it.
echo 'nm "$1" | grep " T start_kernel" && readelf -S "$1" | grep .rela.text' >check
