# The tools of $TARGET, and how to run its programs.
# shellcheck disable=SC2034

DYNAMIC_MODES=("-fpie -pie" "-fno-pie -no-pie")
STATIC_MODES=("-fno-pie -static" "-fpie -static-pie")
machine_flag=
board=() # For a bare-metal target: the emulator and its machine.

case $TARGET in
x86_64)
    TRIPLET=x86_64-linux-gnu EMULATION=elf_x86_64 WORD_SIZE=8
    emulator=()
    ;;
i386)
    TRIPLET=i686-linux-gnu EMULATION=elf_i386 WORD_SIZE=4
    emulator=(qemu-i386 -L /usr/i686-linux-gnu)
    ;;
aarch64)
    TRIPLET=aarch64-linux-gnu EMULATION=aarch64linux WORD_SIZE=8
    emulator=(qemu-aarch64 -L /usr/aarch64-linux-gnu)
    ;;
armhf)
    TRIPLET=arm-linux-gnueabihf EMULATION=armelf_linux_eabi WORD_SIZE=4
    emulator=(qemu-arm -L /usr/arm-linux-gnueabihf)
    ;;
cortex_m0)
    TRIPLET=arm-none-eabi EMULATION=armelf WORD_SIZE=4
    machine_flag="-mcpu=cortex-m0 -mthumb"
    board=(qemu-system-arm -M microbit)
    FLASH=0 FLASH_SIZE=0x40000 RAM=0x20000000 RAM_SIZE=0x4000
    ;;
cortex_m3)
    TRIPLET=arm-none-eabi EMULATION=armelf WORD_SIZE=4
    machine_flag="-mcpu=cortex-m3 -mthumb"
    board=(qemu-system-arm -M mps2-an385)
    FLASH=0 FLASH_SIZE=0x400000 RAM=0x20000000 RAM_SIZE=0x400000
    ;;
riscv64)
    TRIPLET=riscv64-linux-gnu EMULATION=elf64lriscv WORD_SIZE=8
    emulator=(qemu-riscv64 -L /usr/riscv64-linux-gnu)
    ;;
rv32)
    TRIPLET=riscv64-unknown-elf EMULATION=elf32lriscv WORD_SIZE=4
    machine_flag="-march=rv32imac -mabi=ilp32"
    board=(qemu-system-riscv32 -M virt -bios none)
    FLASH=0x80000000 FLASH_SIZE=0x200000 RAM=0x80200000 RAM_SIZE=0x200000
    ;;
sparc64)
    TRIPLET=sparc64-linux-gnu EMULATION=elf64_sparc WORD_SIZE=8
    emulator=(qemu-sparc64 -L /usr/sparc64-linux-gnu)
    ;;
sparc32)
    TRIPLET=sparc64-linux-gnu EMULATION=elf32_sparc WORD_SIZE=4
    machine_flag=-m32
    mkdir "$JOB_DIR/root"
    ln -s /usr/sparc64-linux-gnu/lib32 "$JOB_DIR/root/lib"
    emulator=(qemu-sparc32plus -L "$JOB_DIR/root")
    ;;
esac

# These C libraries have no start-up file for static PIE.
[[ $TARGET != sparc* && $TARGET != armhf && $TARGET != riscv64 ]] || STATIC_MODES=("-fno-pie -static")
ALL_MODES=("${DYNAMIC_MODES[@]}" "${STATIC_MODES[@]}")

# GNU ld and gold come as one program per target.
if [[ -n $PEER && -x ${LINKER%/*}/$TRIPLET-$PEER ]]; then
    LINKER=${LINKER%/*}/$TRIPLET-$PEER
fi
LINKER_DIR=$JOB_DIR/bin
mkdir "$LINKER_DIR"
ln -s "$LINKER" "$LINKER_DIR/ld"
ln -s "$LINKER" "$LINKER_DIR/ld.gold"

CC="$TRIPLET-gcc $machine_flag -B$LINKER_DIR/ -fuse-ld=gold"
CXX="$TRIPLET-g++ $machine_flag -B$LINKER_DIR/ -fuse-ld=gold"
CC_AS_LD="$TRIPLET-gcc $machine_flag -B$LINKER_DIR/"
# Older versions take RISC-V's bare-metal toolchain for the one for Linux.
CLANG=clang
[[ $TARGET != riscv64 ]] || CLANG=clang-19
CLANG_TARGET="--target=$TRIPLET $machine_flag"
LD="$LINKER_DIR/ld -m $EMULATION"
GNU_CC="$TRIPLET-gcc $machine_flag -fuse-ld=bfd"
GNU_CXX="$TRIPLET-g++ $machine_flag -fuse-ld=bfd"
GNU_LD="$TRIPLET-ld.bfd -m $EMULATION"
ADDR2LINE=$TRIPLET-addr2line
AR=$TRIPLET-ar
NM=$TRIPLET-nm
OBJCOPY=$TRIPLET-objcopy
OBJDUMP=$TRIPLET-objdump
READELF="$TRIPLET-readelf -W"
STRIP=$TRIPLET-strip

# The compiler's flags for a program that uses picolibc and its script, and runs on the board.
if ((${#board[@]})); then
    PICOLIBC="--specs=picolibc.specs --oslib=semihost --crt0=semihost -Wl,--defsym=__flash=$FLASH"
    PICOLIBC+=",--defsym=__flash_size=$FLASH_SIZE,--defsym=__ram=$RAM,--defsym=__ram_size=$RAM_SIZE"
fi

# run PROGRAM [ARGUMENT...]: on bare metal, the program prints and exits through semihosting.
run() {
    if ((${#board[@]})); then
        "${board[@]}" -display none -monitor none -serial none -nic none -chardev stdio,id=console \
            -semihosting-config enable=on,chardev=console -kernel "$1" </dev/null
    elif [[ $TARGET == i386 ]]; then
        # Without this path the cross loader may pick up the host's 32-bit C library, which hangs it.
        local path=${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}/usr/$TRIPLET/lib
        "${emulator[@]}" -E "LD_LIBRARY_PATH=$path" "$@"
    else
        "${emulator[@]}" "$@"
    fi
}

# on TARGET...: succeeds if the current target is among those named.
on() {
    [[ " $* " == *" $TARGET "* ]]
}

# only_on TARGET...: on any other target the test is not counted.
only_on() {
    on "$@" || exit 76
}

# skip REASON
skip() {
    set +x
    echo "$1"
    exit 77
}

# gild_only: the test is about gild itself, and means nothing for a peer.
gild_only() {
    [[ -z $PEER ]] || exit 76
}

# unlike_gnu_ld REASON: GNU ld is known to fail this test.
unlike_gnu_ld() {
    [[ $PEER != ld.bfd ]] || skip "$1"
}
