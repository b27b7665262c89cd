# The stack can be walked from every instruction of the PLT, as a profiler's signal handler does.
only_on x86_64 i386
compile main.c -fPIC -fasynchronous-unwind-tables -O1 <<'EOF'
#define _GNU_SOURCE
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <ucontext.h>
#include <unwind.h>
#ifdef __i386__
#define REG_RIP REG_EIP
#endif
extern char _init[];
int imported(void), main(void);
static int chosen(void) { return 0; }
static void *resolve(void) { return chosen; }
static int pinned(void) __attribute__((ifunc("resolve")));
static volatile int stepping = 1;
static unsigned long plt_start, plt_end;
static int tried, failed;

static _Unwind_Reason_Code find_main(struct _Unwind_Context *context, void *found) {
    *(int *)found |= _Unwind_GetRegionStart(context) == (_Unwind_Ptr)main;
    return _URC_NO_REASON;
}
static void on_step(int signal, siginfo_t *info, void *context) {
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    unsigned long place = registers[REG_RIP] - (unsigned long)_init;
    int found = 0, trap_flag = 0x100;
    registers[REG_EFL] = stepping ? registers[REG_EFL] | trap_flag : registers[REG_EFL] & ~trap_flag;
    if (place >= plt_start && place < plt_end) {
        _Unwind_Backtrace(find_main, &found);
        tried++;
        failed += !found;
    }
}
int main(void) {
    int (*volatile pointer)(void) = pinned;
    plt_start = atol(getenv("PLT_START"));
    plt_end = atol(getenv("PLT_END"));
    sigaction(SIGTRAP, &(struct sigaction){ .sa_sigaction = on_step, .sa_flags = SA_SIGINFO }, NULL);
    raise(SIGTRAP);
    stepping = imported() + pointer();
    printf("%s %d", tried >= 6 ? "tried" : "missed", failed);
}
EOF
shared_library lib.so <<<'int imported(void) { return 0; }'
step_through() {
    local init
    init=$(symbol_address prog _init)
    PLT_START=$(($(section_address prog .plt) - init))
    PLT_END=$(($(section_address prog $1) + $(section_size prog $1) - init))
    export PLT_START PLT_END
    run ./prog
}
$CC main.o ./lib.so -o prog
expect_output 'tried 0' step_through .plt
$CC main.o ./lib.so -Wl,-z,ibtplt -o prog
expect_output 'tried 0' step_through .plt.sec
if on x86_64; then
    $CC main.o ./lib.so -Wl,-z,shstk -o prog
    expect_output 'tried 0' step_through .plt
fi
$CC main.o ./lib.so -Wl,--no-ld-generated-unwind-info -o prog
expect_match 'tried [1-9]' step_through .plt
