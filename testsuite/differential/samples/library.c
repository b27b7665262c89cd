/* The library half of a program that checks itself. It may also be linked into the program. */
int library_data = 5;
int library_zeros[100] __attribute__((aligned(64)));
const char *const library_table[] = { "a merged string", "string" };
__thread int library_tls = 7;
static __thread long own_tls[3] __attribute__((aligned(128)));
static int started;

static void __attribute__((constructor)) start(void)
{
    started = 1;
}

static int chosen(void)
{
    return 11;
}

static int (*choose(void))(void)
{
    return chosen;
}

int indirect(void) __attribute__((ifunc("choose")));

int call_back(int (*function)(int))
{
    return function(library_tls) + started;
}

int own_tls_works(void)
{
    long *volatile place = own_tls;
    return (long)place % 128 == 0 && place[2]++ == 0;
}
