#include "registry.hh"

__attribute__((constructor)) static void enter()
{
    registry().push_back(NUMBER);
}
