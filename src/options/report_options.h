/* The options that ask for reports on the link. All zeros are the defaults. */
#pragma once

struct report_options {
    const char *map_file;
};
