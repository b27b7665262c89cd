#include "base/paths.h"

#include "base/numbers.h"
#include "base/text.h"

#include <fnmatch.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_LINKS_FOLLOWED = 40
};

bool names_descriptor(const char *path)
{
    return fnmatch("/proc/*/fd/*", path, FNM_PATHNAME) == 0 || fnmatch("/dev/fd/*", path, FNM_PATHNAME) == 0
           || fnmatch("/dev/std*", path, FNM_PATHNAME) == 0;
}

const char *follow_links(const char *path)
{
    for (unsigned followed = 0; followed < MAX_LINKS_FOLLOWED && !names_descriptor(path); followed++) {
        char target[PATH_MAX];
        ssize_t length = readlink(path, target, sizeof target);
        if (length <= 0)
            break;
        path = target[0] == '/' ? copy_text(target, length)
                                : format_text("%s/%.*s", directory_of(path), (int)length, target);
    }
    return path;
}

bool names_stream(const char *path)
{
    struct stat status;
    return (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) || names_descriptor(follow_links(path));
}

int standard_stream_at(const char *path)
{
    static const struct {
        const char *name;
        int descriptor;
    } streams[] = {
        { "/dev/stdout", STDOUT_FILENO },     { "/dev/fd/1", STDOUT_FILENO },
        { "/proc/self/fd/1", STDOUT_FILENO }, { "/dev/stderr", STDERR_FILENO },
        { "/dev/fd/2", STDERR_FILENO },       { "/proc/self/fd/2", STDERR_FILENO },
    };
    const char *name = follow_links(path);
    for (size_t i = 0; i < ARRAY_LENGTH(streams); i++) {
        if (text_equals(name, streams[i].name))
            return streams[i].descriptor;
    }
    return -1;
}

bool is_same_place(const char *left, const char *right)
{
    struct stat left_directory;
    struct stat right_directory;
    if (stat(directory_of(left), &left_directory) != 0 || stat(directory_of(right), &right_directory) != 0)
        return false;
    return left_directory.st_dev == right_directory.st_dev && left_directory.st_ino == right_directory.st_ino
           && text_equals(file_name_of(left), file_name_of(right));
}
