/* Runs a command in which every attempt to start a thread fails, as it does at a process limit. */
#include <errno.h>
#include <linux/filter.h>
#include <linux/sched.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define LOAD(member) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, member))
#define SKIP_UNLESS(test, value, count) BPF_JUMP(BPF_JMP | (test), value, 0, count)
#define RETURN(action) BPF_STMT(BPF_RET, action)

static struct sock_filter filter[] = {
    LOAD(nr),
    SKIP_UNLESS(BPF_JEQ, SYS_clone3, 1), /* Its flags are out of reach, so force the fallback to clone. */
    RETURN(SECCOMP_RET_ERRNO | ENOSYS),
    SKIP_UNLESS(BPF_JEQ, SYS_clone, 3),
    LOAD(args),
    SKIP_UNLESS(BPF_JSET, CLONE_THREAD, 1),
    RETURN(SECCOMP_RET_ERRNO | EAGAIN),
    RETURN(SECCOMP_RET_ALLOW),
};

int main(int argc, char **argv)
{
    struct sock_fprog program = { sizeof filter / sizeof *filter, filter };
    if (argc < 2 || prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
        return 1;
    if (prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program))
        return 1;
    execv(argv[1], argv + 1);
    return 1;
}
