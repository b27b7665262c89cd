/* Included before each of the linker's own files, so that one process can run many links. */
#pragma once

#define main gild_main

/* All variables lie in two sections, which are put back after each link. There is one thread. */
#pragma clang section bss = "gild_bss" data = "gild_data"
#define _Thread_local

/* See memory.c. */
void *allocate(__SIZE_TYPE__ size) __attribute__((weak));

/* See system.c. Large-file support would give some of these other names. */
#undef _FILE_OFFSET_BITS
#pragma redefine_extname exit confined_exit
#pragma redefine_extname _exit confined_exit
#pragma redefine_extname open confined_open
#pragma redefine_extname mmap confined_mmap
#pragma redefine_extname fallocate confined_fallocate
#pragma redefine_extname ftruncate confined_ftruncate
#pragma redefine_extname pwrite confined_pwrite
#pragma redefine_extname pwritev confined_pwritev
#pragma redefine_extname linkat confined_linkat
#pragma redefine_extname signal confined_signal
#pragma redefine_extname sigaction confined_sigaction
#pragma redefine_extname pthread_create confined_pthread_create
#pragma redefine_extname dlopen confined_dlopen
#pragma redefine_extname dlerror confined_dlerror
#pragma redefine_extname fork confined_refusal
#pragma redefine_extname clone confined_refusal
#pragma redefine_extname poll confined_refusal
#pragma redefine_extname dup2 confined_refusal
#pragma redefine_extname putenv confined_refusal
#pragma redefine_extname unsetenv confined_refusal
#pragma redefine_extname munmap confined_refusal
#pragma redefine_extname mkdir confined_refusal
#pragma redefine_extname symlink confined_refusal
#pragma redefine_extname utimensat confined_refusal
#pragma redefine_extname syscall confined_refusal
