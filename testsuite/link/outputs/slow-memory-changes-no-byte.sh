# Where writes and huge pages are slow, gild finds its memory in other ways. The output is the same.
gild_only
needs_dynamic_build
only_on x86_64
bare_start
compile table.s <<'END'
.data
.rept 60
.fill 50000, 8, 0x0123456789abcdef
.rept 5000
.quad _start
.endr
.endr
END
mkdir unmarked
cat >unmarked/slow.c <<'END'
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>
long pwrite(int file, const void *bytes, size_t size, long offset) {
    syscall(SYS_nanosleep, &(struct timespec){ 0, 3000000 }, 0);
    return syscall(SYS_pwrite64, file, bytes, size, offset);
}
long pwrite64(int, const void *, size_t, long) __attribute__((alias("pwrite")));
int clock_gettime(clockid_t clock, struct timespec *now) {
    static _Thread_local long seconds;
    int result = syscall(SYS_clock_gettime, clock, now);
    now->tv_sec += clock == CLOCK_THREAD_CPUTIME_ID ? ++seconds : 0;
    return result;
}
int madvise(void *start, size_t size, int advice) {
    if (advice == MADV_NOHUGEPAGE)
        syscall(SYS_close, syscall(SYS_open, "took-small-pages", O_CREAT | O_WRONLY, 0600));
    return syscall(SYS_madvise, start, size, advice);
}
END
$GNU_CC -shared -fPIC -ftls-model=initial-exec unmarked/slow.c -o unmarked/slow.so

$LD -pie --build-id --threads=1 start.o table.o -o usual
ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=unmarked/slow.so $LD -pie --build-id --threads=4 start.o table.o -o slowed
cmp usual slowed
test -e took-small-pages
