# A link works under systemd's SystemCallFilter=~@resources, which kills a process that makes these calls.
only_on x86_64
[[ $($NM "$LINKER") != *__[at]san_init* ]] || skip 'a sanitizer makes such calls itself'
compile confine.c <<'END'
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>
#define FORBID(call) \
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_##call, 0, 1), BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS)
int main(int count, char **arguments)
{
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0), FORBID(sched_setaffinity), FORBID(sched_setscheduler),
        FORBID(sched_setattr), FORBID(setpriority), FORBID(setrlimit), FORBID(mbind), FORBID(set_mempolicy),
        FORBID(ioprio_set), BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = { sizeof rules / sizeof *rules, rules };
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter))
        return 99;
    return execvp(arguments[1], arguments + 1);
}
END
$CC confine.o -o confine
./confine true || skip 'no seccomp filter can be set'
gild_only
bare_start
$LD start.o -o expected
./confine $LD start.o --threads=3 -o prog
cmp expected prog
