#include "base/cleanup.h"

#include "base/arena.h"
#include "base/numbers.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

struct cleanup {
    void (*action)(const void *context);
    const void *context;
    const struct cleanup *next;
};

static const struct cleanup *_Atomic cleanups;

static void run_cleanups(void)
{
    for (const struct cleanup *cleanup = cleanups; cleanup; cleanup = cleanup->next)
        cleanup->action(cleanup->context);
}

static void die_of_signal(int number)
{
    run_cleanups();
    signal(number, SIG_DFL);
    raise(number);
}

void on_abandon(void (*action)(const void *context), const void *context)
{
    static const int signals[] = { SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM };
    cleanups = copy_of(&(struct cleanup){ action, context, cleanups }, sizeof(struct cleanup));
    for (size_t i = 0; i < ARRAY_LENGTH(signals); i++) {
        if (signal(signals[i], die_of_signal) == SIG_IGN)
            signal(signals[i], SIG_IGN);
    }
}

static void remove_file(const void *path)
{
    unlink(path);
}

void remove_on_abandon(const char *path)
{
    on_abandon(remove_file, path);
}

void abandon_link(void)
{
    run_cleanups();
    _exit(1);
}
