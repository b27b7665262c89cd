/* Finds out how many processors this process may keep busy. */
#pragma once

/* The processors that this process may use, by its affinity mask and its cgroup's quota; at most 32. */
unsigned available_processors(void);
