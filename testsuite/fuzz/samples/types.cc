// Varied debug information. With -DOTHER the same names get other definitions.
namespace outer
{
enum class Colour {
    RED,
    GREEN
};

struct Base {
    virtual int sides()
    {
        return 3;
    }
    unsigned bits : 3;
};

template <class T, int N> struct Box : Base {
    using Item = T;
    union {
        Item items[N];
        Colour colour;
    };
    static const int limit = N;
#ifdef OTHER
    long extra;
#endif
};

struct Plain {
    const Colour *pointer;
#ifdef OTHER
    short number;
#else
    int number;
#endif
};

inline Plain plain;
inline Box<const unsigned long *, 1> box;

#ifdef OTHER
inline int measure(Box<char, 2> &box)
{
    return box.extra;
}
#else
inline int measure(Box<char, 2> &box)
{
    return box.items[1];
}
#endif
} // namespace outer

extern int undefined(int);

namespace
{
__attribute__((always_inline)) inline int inlined(int value)
{
    return undefined(value) + 1;
}
} // namespace

#ifndef OTHER
int (*taken)(outer::Box<char, 2> &) = outer::measure;
outer::Box<char, 2> *duplicate;
int first(int value)
#else
int (*also_taken)(outer::Box<char, 2> &) = outer::measure;
int second(int value)
#endif
{
    return inlined(value) * inlined(outer::plain.number + outer::box.bits);
}
