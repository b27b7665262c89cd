# If the file system reports a lost write only at close, the link fails and the old output stays.
gild_only
needs_dynamic_build
only_on x86_64
[[ $($NM "$LINKER") != *__[at]san_init* ]] || skip 'a sanitizer must be loaded first'
bare_start
shared_library lossy.so -D_GNU_SOURCE <<'END'
#include <errno.h>
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>
int close(int descriptor)
{
    int is_lost = (fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_RDWR && ftruncate(descriptor, 100) == 0;
    int result = syscall(SYS_close, descriptor);
    if (is_lost)
        errno = EIO;
    return is_lost ? -1 : result;
}
END
mkdir out
echo old >out/prog
expect_error 'out/prog: (Input/output|I/O) error' -- env LD_PRELOAD="$PWD/lossy.so" $LD start.o -o out/prog
expect_output old cat out/prog
expect_output prog ls -A out
