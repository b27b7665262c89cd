/* What the state keeps of the command, as three digests. An update can follow a change in the arguments. */
#pragma once

#include "read/inputs.h"

/* Of the options, apart from those that select inputs. It also covers this build of the linker, and is zero
 * if that cannot be identified. */
uint64_t digest_of_options(const struct options *options);

/* Of the words that select inputs. If it is unchanged, an update need not look for the inputs again. */
uint64_t digest_of_arguments(const struct options *options);

/* Of the contents of the version scripts and the other lists of symbols, whatever their paths are. */
uint64_t digest_of_symbol_lists(const struct inputs *inputs);
