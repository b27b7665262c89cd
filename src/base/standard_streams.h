/* Standard output and error, which the caller may have closed, or sent to a full disk. */
#pragma once

/* Keeps the number of a closed stream from going to a file, which would then receive messages. */
void reserve_standard_streams(void);

/* Ends the link if anything that was printed could not be written. */
void flush_standard_output(void);
