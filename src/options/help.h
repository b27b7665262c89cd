/* What the linker says about itself. Build systems parse these texts, so their form must not change. */
#pragma once

enum version_detail {
    VERSION_BANNER_ONLY,  /* -v */
    VERSION_WITH_TARGETS, /* -V */
    VERSION_WITH_RELEASE, /* --version */
};

void print_version(enum version_detail detail);
void print_help(void);

/* The option list of the man page, in roff. */
void print_manual_options(void);

/* The text of docs/options.md. */
void print_options_page(void);
