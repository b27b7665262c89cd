# Syslinux, a boot loader. Linker scripts lay out its 16-bit and 32-bit code, and its own loader links its
# modules, which are shared libraries for i386.
needs make nasm python3 lib32gcc-12-dev mtools qemu-system-x86

prepare() {
    fetch_debian_source syslinux
}

# Its makefiles run ld by name.
build() {
    PATH=$LINKER_DIR:$PATH make -j"$JOBS" -C ../source O="$PWD" PYTHON=python3 \
        BSUBDIRS='codepage com32 lzo core mbr libinstaller' ISUBDIRS=mtools bios
}

# The menu starts Lua, which loads a module of its own and then runs a third program, to restart the machine.
make_disk() {
    cat >syslinux.cfg <<'END'
SERIAL 0 115200
UI menu.c32
TIMEOUT 1
LABEL script
  COM32 lua.c32
  APPEND answer.lua
END
    cat >answer.lua <<'END'
print("The answer is " .. 6 * 7)
require("syslinux").run_command("reboot.c32")
END
    rm -f disk.img
    mformat -C -f 1440 -i disk.img
    mcopy -i disk.img syslinux.cfg answer.lua \
        bios/com32/{lib/libcom32,libutil/libutil,menu/menu,modules/reboot,lua/src/{liblua,lua,syslinux}}.c32 ::
    bios/mtools/syslinux --install disk.img
}

boots() {
    timeout 120 qemu-system-i386 -nodefaults -display none -vga std -no-reboot -serial file:console \
        -drive file=disk.img,format=raw && grep -a 'The answer is 42' console
}

run_tests() {
    make_disk
    check boots boots
}
