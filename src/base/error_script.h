/* --error-handling-script: a program of the user's that may add advice to an error. */
#pragma once

/* Runs it with the two arguments, and waits. Does nothing if `script` is NULL. */
void run_error_script(const char *script, const char *kind, const char *name);
