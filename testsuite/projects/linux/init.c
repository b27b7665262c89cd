/* The first and only program: loads the module if there is one, reads the clock through the vDSO, and
 * turns the machine off. */
#include <fcntl.h>
#include <stdio.h>
#include <sys/reboot.h>
#include <sys/syscall.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

int main(void)
{
    int module = open("/witness.ko", O_RDONLY);
    struct timespec now;
    if (module >= 0 && syscall(SYS_finit_module, module, "", 0) != 0)
        perror("finit_module");
    else if (clock_gettime(CLOCK_MONOTONIC, &now) != 0)
        perror("clock_gettime");
    else
        puts("init is running");
    fflush(stdout);
    tcdrain(STDOUT_FILENO);
    return reboot(RB_AUTOBOOT);
}
