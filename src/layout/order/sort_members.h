/* The order of the members of each rule. Where nothing says otherwise, it is that of the inputs. */
#pragma once

#include "layout/layout.h"

void sort_members(struct layout *layout);
