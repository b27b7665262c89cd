/* Ends a large link without a long wait for the kernel. */
#pragma once

/* Keeps the file at `path` open, so that removing it does not wait until its pages are freed. */
void release_at_exit(const char *path);

/* To be called once all output is complete. */
_Noreturn void exit_quickly(int status);

/* The same, but quicker still where it is safe to leave the work to a process that ends a little later. That
 * keeps every mapped file open, so none may carry a lock. */
_Noreturn void exit_leaving_cleanup(int status);
