/* Where a stub's program is kept: in places that only this user can read or write. */
#pragma once

#include <stdbool.h>

struct cache {
    const char *folder; /* For the lock, the list of inputs and the saved files. */
    const char *program;
    const char *launch_path; /* Leads to the program, and ends in the stub's name, which the process takes. */
    bool is_beside_stub;     /* The program is in the stub's own folder. */
    int lock;
};

/* `stub` is an absolute path without symbolic links. Waits for other runs. Any failure is fatal. */
struct cache open_cache(const char *stub);
void close_cache(const struct cache *cache);
