/* gild --run [OPTION...] -- COMMAND...: runs a build so that its links go to gild. */
#pragma once

/* Takes the words after --run, which end with a null pointer. This process becomes the command. */
_Noreturn void run_build(char **words);

/* If gcc has run gild as real-ld, takes the name that gcc's -fuse-ld stands for. */
void take_requested_name(void);

/* The folder of links, relative to that of the installed program. The makefile defines it. */
extern const char installed_run_folder[];
