/* The part that every generated program shares. It includes no header, which would slow the tests. */
int printf(const char *format, ...);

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

void say(const char *label, const char *text, int number)
{
    printf("%s: %s %d\n", label, text ? text : "(zero)", number);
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
