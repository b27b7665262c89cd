/* Chooses and locks the place where a stub's real program is kept. Only this user may read or write there. */
#pragma once

#include <stdbool.h>

struct cache {
    const char *folder; /* For the lock, the list of inputs and the saved files. */
    const char *program;
    /* A link to the program that has the stub's name, so that the process gets that name. */
    const char *launch_path;
    bool is_beside_stub; /* The program is in the stub's own folder. */
    int lock;
};

/* `stub` is an absolute path without symbolic links. Waits for other runs. Any failure is fatal. */
struct cache open_cache(const char *stub);
void close_cache(const struct cache *cache);
