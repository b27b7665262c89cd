/* Undoes unfinished work if a fatal error or a signal ends the link early. */
#pragma once

/* The action must be safe in a signal handler, and harmless if there is nothing left to undo. */
void on_abandon(void (*action)(const void *context), const void *context);
void remove_on_abandon(const char *path);

/* Runs the actions, and exits with status 1. Safe in a signal handler. */
_Noreturn void abandon_link(void);
