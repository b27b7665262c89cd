/* The plugin calls that inspect and order sections. */
#pragma once

#include "plugin/session.h"

/* Adds them to a plugin's transfer vector. */
void offer_section_calls(transfer_vector *calls);
