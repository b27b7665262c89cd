// One object with groups, TLS, merged strings, constructors, exception tables and imports.
extern "C" int shared(int), member(int);
extern int shared_data;
extern __thread int shared_tls;

__thread int tls = 1, tls_zero;
int zeros[9], early = shared(1);
const char *words[] = { "merge me", "me" };

struct Shape {
    virtual int sides()
    {
        return 3;
    }
    virtual ~Shape()
    {
    }
};

template <class T> __attribute__((noinline)) T twice(T x)
{
    static T calls;
    return x * 2.5 + calls++;
}

extern "C" int _start(int x)
{
    try {
        if (x)
            throw Shape();
    } catch (Shape &shape) {
        x = shape.sides();
    }
    return twice(x) + tls + tls_zero++ + shared_tls + shared_data + member(zeros[x]) + *words[x];
}
