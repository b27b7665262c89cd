/* Linked into the sanitized builds of gild. The environment would not do: tests clear it, and would pass it
 * on to the programs that they build. */
#include <stdlib.h>
#include <string.h>

#ifndef REPORT_PREFIX
#define REPORT_PREFIX "report"
#endif

/* A report goes to a file, so it is seen even if a test expects the link to fail. */
#define SETTINGS "log_path=" REPORT_PREFIX ":exitcode=99:print_stacktrace=1:detect_leaks=0"

/* LLVM's plugin replaces a thread's signal stack, which ASan would then try to unmap as its own. */
const char *__asan_default_options(void)
{
    return SETTINGS ":use_sigaltstack=0:allocator_may_return_null=1:malloc_context_size=4";
}

const char *__ubsan_default_options(void)
{
    return SETTINGS;
}

const char *__tsan_default_options(void)
{
    return SETTINGS ":atexit_sleep_ms=0";
}

/* LLVM's plugin has threads of its own, and TSan cannot see their atomics in a library built without it. */
const char *__tsan_default_suppressions(void)
{
    return "race:libLLVM";
}

int __real_main(int argument_count, char **arguments);

/* By itself, gild starts no threads for a link as small as a test's. A jobserver keeps its say. */
int __wrap_main(int argument_count, char **arguments)
{
    if (getenv("MAKEFLAGS") || (argument_count > 1 && strcmp(arguments[1], "--run") == 0))
        return __real_main(argument_count, arguments);
    char *extended[argument_count + 2];
    extended[0] = arguments[0];
    extended[1] = "--thread-count=4";
    memcpy(extended + 2, arguments + 1, argument_count * sizeof *arguments);
    return __real_main(argument_count + 1, extended);
}
