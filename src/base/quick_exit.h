#pragma once

/* Exits at once, after all output is complete, and leaves the release of memory and files to a
 * short-lived process that nobody waits for. */
_Noreturn void exit_leaving_cleanup(int status);
