#include "registry.hh"

std::vector<int> &registry()
{
    static std::vector<int> numbers;
    return numbers;
}
