#include <stdio.h>

void commit_fault(const char *kind);

int main(int argc, char **argv)
{
#ifdef __cplusplus
    try {
        commit_fault(argv[argc - 1]);
    } catch (const char *) {
        puts("done");
    }
#else
    commit_fault(argv[argc - 1]);
    puts("done");
#endif
    return 0;
}
