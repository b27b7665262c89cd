/* Knows the names that gcc, clang and rustc give their temporary files. */
#include "read/temporary_files.h"

#include "base/output_file.h"
#include "base/text.h"

#include <fnmatch.h>
#include <stdlib.h>

#define THREE_HEX_DIGITS "[0-9a-f][0-9a-f][0-9a-f]"

static bool has_name(const char *path, const char *pattern)
{
    return fnmatch(pattern, file_name_of(path), 0) == 0;
}

static bool is_in_temporary_folder(const char *path)
{
    const char *folders[] = { getenv("TMPDIR"), getenv("TMP"), getenv("TEMP"), "/tmp", "/var/tmp" };
    for (size_t i = 0; i < ARRAY_LENGTH(folders); i++) {
        if (folders[i] && *folders[i]
            && is_same_place(path, format_text("%s/%s", folders[i], file_name_of(path))))
            return true;
    }
    return false;
}

bool is_drivers_temporary(const char *path)
{
    static const char *const patterns[] = { "cc??????", "cc??????.*", "response-??????.txt",
                                            "*-" THREE_HEX_DIGITS THREE_HEX_DIGITS ".o" };
    if (!strchr(path, '/'))
        return ends_with(path, ".rcgu.o");
    for (size_t i = 0; i < ARRAY_LENGTH(patterns); i++) {
        if (has_name(path, patterns[i]) && is_in_temporary_folder(path))
            return true;
    }
    return ends_with(path, ".rcgu.o") || has_name(directory_of(path), "rustc??????");
}
