#include "relink/concurrent/ready_list.h"

#include "base/diagnostics.h"
#include "base/host.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <poll.h>
#include <unistd.h>

static void give_up(struct ready_list *list, const char *problem)
{
    report_error("%s: %s", list->description, problem);
    list->has_ended = true;
}

bool open_ready_list(struct ready_list *list, const char *path)
{
    bool is_standard_input = text_equals(path, "-");
    *list = (struct ready_list){
        .description = format_text("the ready list (%s)", is_standard_input ? "standard input" : path),
        /* The list stays open until the link ends, so that SIGPIPE does not kill a writer with more to
         * say. */
        .descriptor = is_standard_input ? STDIN_FILENO : open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC),
    };
    if (list->descriptor >= 0 && fcntl(list->descriptor, F_GETFD) >= 0)
        return true;
    report_error("cannot open %s: %s", list->description, strerror(errno));
    return false;
}

static void end_line(struct ready_list *list, string_vector *names)
{
    const char *byte_order_mark = "\xef\xbb\xbf";
    if (list->line.count == 0)
        return;
    const char *name = copy_text(list->line.items, list->line.count);
    list->line.count = 0;
    /* Each writer may start with a byte-order mark. */
    name += starts_with(name, byte_order_mark) ? strlen(byte_order_mark) : 0;
    if (*name)
        PUSH(names, name);
}

static void take_byte(struct ready_list *list, char byte, string_vector *names)
{
    if (byte == '\n' || byte == '\r')
        end_line(list, names);
    else if (byte == 0)
        give_up(list, format_text("line %" PRIu64 " holds a zero byte\n"
                                  "  hint: write one name a line, and not in UTF-16",
                                  list->lines_ended + 1));
    else if (list->line.count == PATH_MAX)
        give_up(list,
                format_text("line %" PRIu64 " is longer than %d bytes", list->lines_ended + 1, PATH_MAX));
    else
        PUSH(&list->line, byte);
    list->lines_ended += byte == '\n';
}

bool read_ready_list(struct ready_list *list, bool may_wait, string_vector *names)
{
    /* read returns end-of-file for a FIFO that has had no writer yet, but poll waits for one. */
    struct pollfd watch = { .fd = list->descriptor, .events = POLLIN };
    int events = TEMP_FAILURE_RETRY(poll(&watch, 1, may_wait ? -1 : 0));
    if (events == 0)
        return false;
    char bytes[16 * KIB];
    ssize_t count = events < 0 ? -1 : TEMP_FAILURE_RETRY(read(list->descriptor, bytes, sizeof bytes));
    if (count < 0 && errno != EAGAIN)
        give_up(list, strerror(errno));
    for (ssize_t i = 0; i < count && !list->has_ended; i++)
        take_byte(list, bytes[i], names);
    if (count == 0) {
        end_line(list, names);
        list->has_ended = true;
    }
    return true;
}
