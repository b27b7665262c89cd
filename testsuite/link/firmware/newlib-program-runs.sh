# newlib's specs work with the default layout, and with a vendor's kind of script. Backtraces work there too.
only_on cortex_m0 cortex_m3
compile main.c -Os -funwind-tables -ffunction-sections <<'EOF'
#include <stdio.h>
#include <unwind.h>
static _Unwind_Reason_Code count(struct _Unwind_Context *context, void *frames) { return ++*(int *)frames, 0; }
__attribute__((noipa)) int depth(int more)
{
    volatile int frames = more ? depth(more - 1) : 0;
    if (!more)
        _Unwind_Backtrace(count, (int *)&frames);
    return frames;
}
int main(void) { return printf("%d\n", depth(3) - depth(0)) < 0; }
EOF
$CC --specs=nosys.specs main.o -o without-system 2>warnings
compile stack.c <<<'extern char _stack[]; char *top = _stack;'
$LD -e 0 stack.o -o prog
expect_output 00000800 section_bytes prog .data

compile vectors.c <<EOF
extern char _start[], __data_load[], __data_start__[], __data_end__[];
static void reset(void)
{
    for (volatile char *to = __data_start__, *from = __data_load; to < __data_end__;)
        *to++ = *from++;
    ((void (*)(void))_start)();
}
__attribute__((section(".vectors"))) void *const vectors[] = { (void *)($RAM + $RAM_SIZE), reset };
EOF
cat >board.ld <<EOF
MEMORY { FLASH (rx) : ORIGIN = $FLASH, LENGTH = $FLASH_SIZE  RAM (rwx) : ORIGIN = $RAM, LENGTH = $RAM_SIZE }
ENTRY(_start)
SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text*) KEEP(*(.init)) KEEP(*(.fini)) *(.rodata*) KEEP(*(.eh_frame*)) } >FLASH
    .ARM.extab : { *(.ARM.extab* .gnu.linkonce.armextab.*) } >FLASH
    __exidx_start = .;
    .ARM.exidx : { *(.ARM.exidx* .gnu.linkonce.armexidx.*) } >FLASH
    __exidx_end = .;
    .init_array : { PROVIDE_HIDDEN(__init_array_start = .); KEEP(*(.init_array*)) PROVIDE_HIDDEN(__init_array_end = .); } >FLASH
    .fini_array : { PROVIDE_HIDDEN(__fini_array_start = .); KEEP(*(.fini_array*)) PROVIDE_HIDDEN(__fini_array_end = .); } >FLASH
    .data : { __data_start__ = .; *(.data*) __data_end__ = .; } >RAM AT>FLASH
    __data_load = LOADADDR(.data);
    .bss : { __bss_start__ = .; *(.bss*) *(COMMON) . = ALIGN(8); __bss_end__ = .; __end__ = .; end = .; } >RAM
}
EOF
for specs in "" --specs=nano.specs; do
    $CC $specs --specs=rdimon.specs -Tboard.ld -Wl,--gc-sections vectors.o main.o -o prog
    expect_output 3 run prog
done
