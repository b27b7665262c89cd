/* A library that uses the initial-exec model, or whose variables another module reaches that way, needs
 * static TLS. dlopen then has to fit the library's whole TLS block into a reserve of under 2 KiB, and fails
 * if it cannot. So the block of such a library has no slack, and is exactly as large as a full link makes it.
 */
#pragma once

#include "link.h"

/* Once the loader's tables have their sizes. */
bool may_need_static_tls(const struct link *link);
