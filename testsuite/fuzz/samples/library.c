/* What the other samples import from a shared library. */
int shared_data = 1;
extern int shared_alias __attribute__((weak, alias("shared_data")));
const int shared_constant = 2;
__thread int shared_tls;

void __tls_get_addr(void)
{
}

void ___tls_get_addr(void) __attribute__((alias("__tls_get_addr")));

int shared(int value)
{
    return value + shared_tls;
}

__attribute__((symver("versioned@V1"))) int old_version(void)
{
    return 1;
}

__attribute__((symver("versioned@@V2"))) int new_version(void)
{
    return 2;
}
