// Exits with the line of the first check that fails, or prints "works".
extern "C" {
int puts(const char *), strcmp(const char *, const char *);
int call_back(int (*)(int)), own_tls_works(), indirect(), absent() __attribute__((weak));
const char *tail();
double scale(int);
extern int library_data, library_zeros[], common_bytes[], stage;
extern const char *const library_table[];
extern __thread int library_tls;
extern __thread char other_tls[];
extern const int __start_items[], __stop_items[];
extern char **environ;
}

#define CHECK(condition) \
    if (!(condition)) \
    return __LINE__

static const int item __attribute__((used, retain, section("items"))) = 22;
static __thread int own_tls[2] __attribute__((aligned(256)));
static int zeros[5000];
static int (*volatile pointers[])() = { indirect, own_tls_works };

struct Shape {
    virtual int sides() const
    {
        return 3;
    }
};

static struct Counter {
    Counter()
    {
        stage = stage * 10 + 3;
    }
    ~Counter()
    {
        puts("works");
    }
} counter;

static void __attribute__((constructor(101))) first()
{
    stage = 1;
}

template <class Thrown> __attribute__((noinline)) int toss(int)
{
    throw Thrown();
}

// These differ only in their exception tables.
template <class Caught> __attribute__((noinline)) int catches(int (*function)(int))
{
    try {
        return call_back(function);
    } catch (Caught &) {
        return -1;
    } catch (...) {
        return -2;
    }
}

template <class Type> __attribute__((noipa)) Type *opaque(Type *pointer)
{
    return pointer;
}

int main()
{
    CHECK(stage == 123);
    CHECK(library_data++ == 5 && library_zeros[99] == 0 && (long)opaque(library_zeros) % 64 == 0);
    CHECK(strcmp(library_table[0] + 2, tail()) == 0 && strcmp(library_table[1], tail() + 7) == 0);
    CHECK(library_tls++ == 7 && call_back([](int value) { return value; }) == 9);
    CHECK(strcmp(other_tls, "four") == 0 && opaque(own_tls)[1] == 0 && (long)opaque(own_tls) % 256 == 0);
    CHECK(indirect() == 11 && pointers[0]() == 11 && pointers[1]());
    CHECK(scale(0) == 3.75 && scale(1) == 13.75 && scale(4) == 'm' && scale(9) == 0.5);
    CHECK(catches<Shape>(toss<Shape>) == -1 && catches<int>(toss<Shape>) == -2);
    CHECK(opaque(new Shape)->sides() == 3);
    CHECK(__stop_items - __start_items == 2 && __start_items[0] + __start_items[1] == 42);
    CHECK(common_bytes[2]++ == 0 && (long)opaque(common_bytes) % 32 == 0);
    CHECK(opaque(zeros)[0] == 0 && opaque(zeros)[4999] == 0 && !absent && environ);
    return 0;
}
