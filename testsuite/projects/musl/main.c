/* Uses constructors, threads and thread-local data, from the plugin that is named or else linked in. */
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>

int next_ticket(void) __attribute__((weak));

static int (*take_ticket)(void) = next_ticket;
static int answer;

__attribute__((constructor)) static void find_answer(void)
{
    answer = 42;
}

static void *take_in_thread(void *ticket)
{
    *(int *)ticket = take_ticket();
    return NULL;
}

int main(int argc, char **argv)
{
    if (argc > 1)
        take_ticket = dlsym(dlopen(argv[1], RTLD_NOW), "next_ticket");
    take_ticket();
    int ticket = 0;
    pthread_t thread;
    if (pthread_create(&thread, NULL, take_in_thread, &ticket) != 0 || pthread_join(thread, NULL) != 0)
        return 1;
    fprintf(stdout, "%d %d %d\n", answer, ticket, take_ticket());
    return 0;
}
