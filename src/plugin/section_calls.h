#pragma once

#include "plugin/session.h"

/* The calls that inspect and order sections. */
void offer_section_calls(transfer_vector *calls);
