#pragma once

#include <vector>

std::vector<int> &registry();
