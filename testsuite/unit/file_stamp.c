#include "base/file_stamp.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <unistd.h>

static const int64_t second = 1000000000;

Test(file_stamp, coarse_timestamps_take_longer_to_settle)
{
    struct file_identity fine = { .changed = 100 * second + 1 };
    struct file_identity coarse = { .changed = 100 * second };
    cr_expect_not(is_settled(&fine, fine.changed));
    cr_expect_not(is_settled(&fine, 50 * second));
    cr_expect(is_settled(&fine, 101 * second));
    cr_expect_not(is_settled(&coarse, 101 * second));
    cr_expect(is_settled(&coarse, 103 * second));
}

Test(file_stamp, contents_decide_when_timestamps_cannot)
{
    char path[] = "/tmp/gild-stamp-XXXXXX";
    int descriptor = mkstemp(path);
    cr_assert_eq(write(descriptor, "old", 3), 3);
    struct mapped_file file = *map_file(path);
    file.was_settled = false;
    struct file_stamp stamp = stamp_file(&file);
    cr_expect(file_matches_stamp(path, &(struct file_stamp){ stamp.identity, stamp.content_hash }));

    /* As if the second write had come within the same tick. */
    cr_assert_eq(pwrite(descriptor, "new", 3, 0), 3);
    cr_assert(identify_file(path, &stamp.identity));
    cr_expect_not(file_matches_stamp(path, &stamp));
    close(descriptor);
    unlink(path);
    cr_expect_not(file_matches_stamp(path, &stamp));
}
