/* libFuzzer's entry points. A case is a byte that picks the target, a byte that picks the command line, and
 * the file that the command line calls "input". The runner passes the rest in the environment. */
#include "base/numbers.h"
#include "memory.h"
#include "mutate_elf.h"
#include "system.h"

#include <err.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

enum {
    TARGET_BYTE,
    COMMAND_BYTE,
    PREFIX_SIZE,
    MAX_WORDS = 64,
    SECONDS_UNTIL_HUNG = 5,
};

struct words {
    char *items[MAX_WORDS + 1];
    int count;
};

static struct words target_folders;
static struct words commands[MAX_WORDS];
static int command_count;
static const char *section_pattern;
static clock_t end_of_round;

static const char *setting(const char *name)
{
    const char *value = getenv(name);
    if (!value)
        errx(1, "%s is not set; use testsuite/fuzz/run", name);
    return value;
}

static struct words split(const char *original, const char *separators)
{
    char *text = strdup(original);
    struct words words = { 0 };
    while (text && words.count < MAX_WORDS)
        words.items[words.count++] = strsep(&text, separators);
    return words;
}

static void report_hang(int number)
{
    (void)number;
    abort();
}

/* libFuzzer's own limits are in wall time, which means little on a busy machine. */
static void watch_cpu_time(int seconds)
{
    setitimer(ITIMER_PROF, &(struct itimerval){ .it_value.tv_sec = seconds }, NULL);
    if (clock() > end_of_round)
        raise(SIGUSR1); /* Asks libFuzzer to stop. */
}

int LLVMFuzzerInitialize(void)
{
    static char output_buffer[BUFSIZ]; /* One from malloc would be freed with the first link's memory. */
    setvbuf(stdout, output_buffer, _IOFBF, sizeof output_buffer);
    target_folders = split(setting("FUZZ_TARGET_FOLDERS"), "\n");
    static struct words lines;
    lines = split(setting("FUZZ_COMMANDS"), "\n");
    for (; command_count < lines.count; command_count++)
        commands[command_count] = split(lines.items[command_count], " ");
    section_pattern = setting("FUZZ_SECTIONS");
    end_of_round = strtol(setting("FUZZ_CPU_SECONDS"), NULL, 10) * CLOCKS_PER_SEC;
    signal(SIGPROF, report_hang);
    confine_to(setting("FUZZ_WRITABLE_FOLDER"));
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    if (size < PREFIX_SIZE)
        return 0;
    const char *folder = target_folders.items[bytes[TARGET_BYTE] % target_folders.count];
    if (chdir(folder) != 0)
        err(1, "%s", folder);
    struct words command = commands[bytes[COMMAND_BYTE] % command_count];
    watch_cpu_time(SECONDS_UNTIL_HUNG);
    track_memory();
    int status = run_confined(command.count, command.items, bytes + PREFIX_SIZE, size - PREFIX_SIZE);
    release_memory();
    watch_cpu_time(0);
    if (status != EXIT_SUCCESS && status != EXIT_FAILURE)
        abort();
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    if (size <= PREFIX_SIZE)
        return LLVMFuzzerMutate(bytes, size, capacity);
    srandom(seed);
    if (random() % 16 == 0) {
        bytes[COMMAND_BYTE] = random() % command_count;
        return size;
    }
    uint8_t *file = bytes + PREFIX_SIZE;
    size -= PREFIX_SIZE;
    capacity -= PREFIX_SIZE;
    size_t new_size = 0;
    if (*section_pattern || random() % 8)
        new_size = mutate_elf(file, size, capacity, section_pattern);
    return PREFIX_SIZE + (new_size ? new_size : LLVMFuzzerMutate(file, size, capacity));
}
