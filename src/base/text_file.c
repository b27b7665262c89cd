#include "base/text_file.h"

#include "base/diagnostics.h"
#include "base/text.h"

#include <ctype.h>
#include <errno.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static unsigned unit_at(const uint8_t *bytes, bool big_endian)
{
    return big_endian ? bytes[0] << 8 | bytes[1] : bytes[1] << 8 | bytes[0];
}

/* A file without a byte-order mark counts as UTF-16 only if it starts with a few ASCII characters. */
static bool is_utf16_in_order(const struct mapped_file *file, bool big_endian)
{
    const size_t examined = 8;
    if (file->size >= 2 && unit_at(file->bytes, big_endian) == 0xfeff)
        return true;
    if (file->size < examined)
        return false;
    for (size_t i = 0; i < examined; i += 2) {
        unsigned unit = unit_at(file->bytes + i, big_endian);
        if (unit == 0 || unit >= 0x80)
            return false;
    }
    return true;
}

bool is_utf16(const struct mapped_file *file)
{
    return is_utf16_in_order(file, false) || is_utf16_in_order(file, true);
}

static size_t length_of_text(const struct mapped_file *file)
{
    return strnlen((const char *)file->bytes, file->size);
}

bool is_text(const struct mapped_file *file)
{
    return !is_utf16(file) && length_of_text(file) == file->size;
}

/* Files that were joined with cat each bring a byte-order mark, at the start of some line. */
static void remove_marks(char *text)
{
    char *to = strstr(text, BYTE_ORDER_MARK);
    if (!to)
        return;
    for (const char *from = to; *from;) {
        bool starts_line = to == text || to[-1] == '\n';
        if (starts_line && starts_with(from, BYTE_ORDER_MARK))
            from += strlen(BYTE_ORDER_MARK);
        else
            *to++ = *from++;
    }
    *to = '\0';
}

const char *text_of_file(const struct mapped_file *file)
{
    if (is_utf16(file)) {
        report_error("%s: the file is in UTF-16; save it as UTF-8", file->path);
        return NULL;
    }
    if (!is_text(file)) {
        report_error("%s: not a text file (or in UTF-16): byte %zu is zero", file->path,
                     length_of_text(file));
        return NULL;
    }
    char *text = copy_text((const char *)file->bytes, file->size);
    for (char *at = text; (at = strchr(at, '\r')); at++)
        *at = at[1] == '\n' ? '\r' : '\n';
    remove_marks(text);
    return text;
}

const char *read_text_file(const char *path, const char *role)
{
    const struct mapped_file *file = map_file(path);
    if (!file) {
        report_error("cannot read %s %s: %s", role, path, strerror(errno));
        return NULL;
    }
    return text_of_file(file);
}

string_vector list_lines(const char *text)
{
    string_vector lines = { 0 };
    while (*text) {
        if (isspace((unsigned char)*text)) {
            text++;
            continue;
        }
        const char *line_end = strchrnul(text, '\n');
        const char *end = line_end;
        while (isspace((unsigned char)end[-1]))
            end--;
        if (*text != '#')
            PUSH(&lines, copy_text(text, end - text));
        text = line_end;
    }
    return lines;
}
