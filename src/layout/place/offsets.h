/* Where segments and sections lie in the file. */
#pragma once

#include "layout/layout.h"

/* Gives file offsets to segments and sections. */
void lay_out_file(struct layout *layout);
