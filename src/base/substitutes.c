#include "base/substitutes.h"

#include "base/string_map.h"

#include <string.h>

static string_vector paths;
static struct string_map copies;

void substitute_input(const char *path, const char *copy)
{
    PUSH(&paths, path);
    *string_map_slot(&copies, path, strlen(path)) = (void *)copy;
}

bool inputs_are_substituted(void)
{
    return paths.count > 0;
}

const string_vector *substituted_paths(void)
{
    return &paths;
}

const char *file_for_input(const char *path)
{
    return inputs_are_substituted() ? string_map_find(&copies, path, strlen(path)) : path;
}
