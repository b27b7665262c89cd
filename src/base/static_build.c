#include "base/static_build.h"

#include <dlfcn.h>

/* A static program has no table of symbols to look in. glibc would still let it call dlopen, but the plugin
 * would bring a second C library, and may crash. */
bool is_static_build(void)
{
    return !dlsym(RTLD_DEFAULT, "dlopen");
}
