#include "registry.hh"

int main()
{
    return registry() == std::vector<int>{ 1 } ? 0 : 1;
}
