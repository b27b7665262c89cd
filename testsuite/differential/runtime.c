/* The part that every generated program shares. It includes no header, which would slow the tests. */
int printf(const char *format, ...);
int unwind_each_frame(int (*visit)(void *frame, void *count), void *count) __asm__("_Unwind_Backtrace");

enum {
    CAPACITY = 2000
};

struct sighting {
    const void *address;
    const char *label;
};

static void (*probes[CAPACITY])(void);
static int probe_count;
static struct sighting sightings[CAPACITY];
static int sighting_count;

void enlist(void (*probe)(void))
{
    probes[probe_count++] = probe;
}

static int count_frame(void *frame, void *count)
{
    (void)frame;
    ++*(int *)count;
    return 0;
}

/* The depth shows whether the callers' unwind records can be found. */
void say(const char *label, const char *text, int number)
{
    int depth = 0;
    unwind_each_frame(count_frame, &depth);
    printf("%s: %s %d, at depth %d\n", label, text ? text : "(zero)", number, depth);
}

/* Addresses differ between linkers, but which of them are equal must not. */
void see(const char *label, const void *address)
{
    sightings[sighting_count++] = (struct sighting){ address, label };
    const struct sighting *first = sightings;
    while (first->address != address)
        first++;
    printf("%s: is %s\n", label, address ? first->label : "null");
}

int main(void)
{
    for (int i = 0; i < probe_count; i++)
        probes[i]();
    return 0;
}
