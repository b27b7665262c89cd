/* Guards standard output and error, which the caller may have closed or sent to a full disk. */
#pragma once

/* Opens /dev/null in place of a closed stream. Otherwise a file could get its descriptor, and the
 * messages. */
void reserve_standard_streams(void);

/* Ends the link if anything that was printed could not be written. */
void flush_standard_output(void);
