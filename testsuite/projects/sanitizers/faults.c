/* One fault for each sanitizer, committed on request. Compiled as C and as C++. */
#include <limits.h>
#include <pthread.h>
#include <stddef.h>
#include <string.h>

int table[4];
int counter;

static void *count(void *unused)
{
    counter++;
    return unused;
}

void commit_fault(const char *kind)
{
    int racing = strcmp(kind, "thread") == 0;
    pthread_t thread;
    pthread_create(&thread, NULL, count, NULL);
    if (racing)
        count(NULL);
    pthread_join(thread, NULL);

    table[3 + (strcmp(kind, "address") == 0)] = INT_MAX;
    table[3] += strcmp(kind, "undefined") == 0;
#ifdef __cplusplus
    throw kind;
#endif
}
