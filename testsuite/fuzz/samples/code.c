/* Each kind of symbol, reference and special section that a C compiler writes. */
extern int shared(int), member(int), shared_data, versioned(void), absent(void) __attribute__((weak));
extern __thread int shared_tls;

__thread int own_tls = 1;
static __thread int local_tls;
int tentative __attribute__((common));
const char *words[] = { "merge me", "me" };
int entry __attribute__((section("listed"), used)) = 2;
extern int __start_listed[];

static const char warning[] __attribute__((section(".gnu.warning.member"), used)) = "a warning";

__attribute__((visibility("protected"))) int twin(int value)
{
    return value * 2.5;
}

__attribute__((visibility("hidden"))) int other_twin(int value)
{
    return value * 2.5;
}

static __typeof__(twin) *choose(void)
{
    return twin;
}

int chosen(int value) __attribute__((ifunc("choose")));

#ifdef VERSIONED
__asm__(".symver twin, twin@V1; .symver _start, _start@@V2");
#endif

__attribute__((constructor(200))) static void construct(void)
{
    local_tls += absent ? absent() : versioned();
}

int (*pointers[])(int) = { shared, twin };

int _start(int value)
{
    return shared(shared_data) + member(tentative) + chosen(own_tls + local_tls + shared_tls) + *words[value]
           + *__start_listed;
}
